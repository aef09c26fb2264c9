"""Runs the command lines of Kubernetes' or Compose's containers together, as local processes.

Each runs as the image's user, with its volumes as folders and its addresses on loopback. The client's output is printed.
"""

import argparse
import base64
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml  # type: ignore[import]

Manifest = dict[str, Any]
IMAGE_USER = 10001
PATIENCE_SECONDS = 300


@dataclass
class Container:
    words: list[str]
    mounts: dict[str, Path]
    folder: str = "/"
    probes: list[Manifest] = field(default_factory=list)
    ports: dict[str, int] = field(default_factory=dict)
    address: str = "127.0.0.1"

    def local(self, text: str) -> str:
        for path, folder in self.mounts.items():
            text = re.sub(rf"(^|[= ]){path}\b", rf"\1{folder.resolve()}", text)
        return text

    def start(self, *more: str) -> subprocess.Popen[bytes]:
        words = [self.local(word) for word in self.words] + list(more)
        print("starting", *words, file=sys.stderr)
        environment = {"PATH": f"{Path.cwd()}/bin:/usr/bin:/bin"}
        return subprocess.Popen(
            words, cwd=self.local(self.folder), env=environment, user=IMAGE_USER, group=IMAGE_USER, extra_groups=[]
        )

    def try_probe(self, probe: Manifest) -> None:
        if "tcpSocket" in probe:
            socket.create_connection((self.address, self.ports[probe["tcpSocket"]["port"]])).close()
        else:
            url = f"http://{self.address}:{self.ports[probe['httpGet']['port']]}{probe['httpGet']['path']}"
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url).close()

    def await_probes(self, process: subprocess.Popen[bytes]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        waiting = list(self.probes)
        while waiting:
            try:
                self.try_probe(waiting[-1])
                print("passed the probe", waiting.pop(), file=sys.stderr)
            except OSError:
                if process.poll() is not None or time.monotonic() > deadline:
                    raise
                time.sleep(0.2)


def on_loopback(text: str, own_address: str) -> str:
    return text.replace("0.0.0.0:", f"{own_address}:").replace("coordinator:", "127.0.0.1:")


def writable_volume(name: str) -> Path:
    folder = Path("volumes", name)
    folder.mkdir(parents=True, exist_ok=True)
    os.chown(folder, IMAGE_USER, IMAGE_USER)
    return folder


def volume_of_files(name: str, files: dict[str, bytes], mode: int, group: int) -> Path:
    folder = Path("volumes", name)
    folder.mkdir(parents=True, exist_ok=True)
    for file, content in files.items():
        (folder / file).write_bytes(content)
        (folder / file).chmod(mode)
        os.chown(folder / file, 0, group)
    return folder


def container_of_pod(objects: dict[tuple[str, str], Manifest], kind: str, name: str, address: str) -> Container:
    owner = objects[kind, name]["spec"]
    pod = owner["template"]["spec"]
    (container,) = pod["containers"]
    assert pod["securityContext"]["runAsUser"] == IMAGE_USER and "command" not in container
    assert all(container["resources"][bound].keys() == {"cpu", "memory"} for bound in ("requests", "limits"))
    claims = [claim["metadata"]["name"] for claim in owner.get("volumeClaimTemplates", [])]
    volumes = {claim: writable_volume(claim) for claim in claims}
    for volume in pod["volumes"]:
        if source := volume.get("secret"):
            data = objects["Secret", source["secretName"]]["data"]
            files = {file: base64.b64decode(text) for file, text in data.items()}
        else:
            source = volume["configMap"]
            files = {file: text.encode() for file, text in objects["ConfigMap", source["name"]]["data"].items()}
        mode, group = source.get("defaultMode", 0o644), pod["securityContext"]["fsGroup"]
        volumes[volume["name"]] = volume_of_files(f"{name}-{volume['name']}", files, mode, group)
    variables = {variable["name"]: on_loopback(variable["value"], address) for variable in container["env"]}
    return Container(
        ["carcsim", *(re.sub(r"\$\((\w+)\)", lambda match: variables[match[1]], word) for word in container["args"])],
        {mount["mountPath"]: volumes[mount["name"]] for mount in container["volumeMounts"]},
        probes=[probe for key, probe in container.items() if key.endswith("Probe")],
        ports={port["name"]: port["containerPort"] for port in container.get("ports", [])},
        address=address,
    )


def container_of_service(service: Manifest, address: str, with_command: bool = True) -> Container:
    words = (service.get("entrypoint") or ["carcsim"]) + (with_command and service.get("command") or [])
    mounts = {
        volume["target"]: writable_volume(volume["source"]) if volume["type"] == "volume" else Path(volume["source"])
        for volume in service["volumes"]
    }
    words = [on_loopback(word.replace("$$", "$"), address) for word in words]
    return Container(words, mounts, service.get("working_dir", "/"))


def run_together(servers: list[Container], client: Container, client_arguments: list[str]) -> None:
    processes = [server.start() for server in servers]
    try:
        for server, process in zip(servers, processes):
            server.await_probes(process)
        assert client.start(*client_arguments).wait(PATIENCE_SECONDS) == 0, "the client failed"
    finally:
        for process in processes:
            process.terminate()
    assert all(process.wait(PATIENCE_SECONDS) == 0 for process in processes), "a server did not end well"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["kubernetes", "compose"])
    parser.add_argument("file", type=Path, help="from `kubectl kustomize` or `docker compose config`")
    parser.add_argument("client_arguments", nargs=argparse.REMAINDER)
    arguments = parser.parse_args()
    # The build folder may be closed to the image's user.
    Path("bin").mkdir(exist_ok=True)
    shutil.copy(Path(os.environ["BUILD"], "bin/carcsim"), "bin")
    documents = list(yaml.safe_load_all(arguments.file.read_text()))
    worker_addresses = ["127.0.0.2", "127.0.0.3"]
    if arguments.kind == "kubernetes":
        objects = {(document["kind"], document["metadata"]["name"]): document for document in documents}
        servers = [container_of_pod(objects, "Deployment", "workers", address) for address in worker_addresses]
        servers.append(container_of_pod(objects, "StatefulSet", "coordinator", "127.0.0.1"))
        client = container_of_pod(objects, "Job", "submit", "127.0.0.4")
    else:
        services = documents[0]["services"]
        for _ in ("first up", "second up"):
            assert container_of_service(services["credentials"], "").start().wait() == 0
        servers = [container_of_service(services["worker"], address) for address in worker_addresses]
        servers.append(container_of_service(services["coordinator"], "127.0.0.1"))
        client = container_of_service(services["client"], "127.0.0.4", with_command=False)
    run_together(servers, client, arguments.client_arguments)


if __name__ == "__main__":
    main()
