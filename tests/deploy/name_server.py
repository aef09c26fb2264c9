"""A name server on loopback. Every name has the address in the file that is its argument, or none without that file."""

import socket
import struct
import sys
from pathlib import Path

TYPE_A = 1
ANSWER, NO_SUCH_NAME = 0x8180, 0x8183


def main() -> None:
    address = Path(sys.argv[1])
    server = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    server.bind(("127.0.0.1", 53))
    print("ready", flush=True)
    while True:
        query, peer = server.recvfrom(512)
        question = query[12 : query.index(0, 12) + 5]
        wants_address = struct.unpack(">H", question[-4:-2])[0] == TYPE_A
        known = address.read_text().strip() if address.exists() else ""
        record = b""
        if wants_address and known:
            record = struct.pack(">HHHIH", 0xC00C, TYPE_A, 1, 0, 4) + socket.inet_aton(known)
        elif wants_address and question.startswith(b"\x0bcoordinator\x04test\0"):
            print("unknown", flush=True)
        header = struct.pack(">HHHHH", ANSWER if known else NO_SUCH_NAME, 1, 1 if record else 0, 0, 0)
        server.sendto(query[:2] + header + question + record, peer)


if __name__ == "__main__":
    main()
