#include "platform/net/credentials.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/pem.h>
#include <openssl/rand.h>
#include <openssl/x509v3.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <memory>
#include <stdexcept>
#include <system_error>

#include "engine/text/input_error.h"
#include "engine/text/names.h"

namespace carcsim {
namespace {

using Key = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;
using Certificate = std::unique_ptr<X509, decltype(&X509_free)>;
using Buffer = std::unique_ptr<BIO, decltype(&BIO_free)>;
using Extensions = std::map<int, std::string>;
using FilesByName = std::map<std::string, std::string>;

void RequireOpenSsl(bool succeeded) {
  if (!succeeded) throw std::runtime_error("OpenSSL could not make a key, certificate or token");
}

std::string RandomHex() {
  std::array<unsigned char, 24> bytes{};
  RequireOpenSsl(RAND_bytes(bytes.data(), bytes.size()) == 1);
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

struct Identity {
  Key key{EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"), EVP_PKEY_free};
  Certificate certificate{X509_new(), X509_free};
};

void Certify(Identity& subject, const std::string& name, const Identity& issuer, const Extensions& extensions,
             int days) {
  X509* made = subject.certificate.get();
  RequireOpenSsl(subject.key && made != nullptr);
  X509_set_version(made, X509_VERSION_3);
  ASN1_INTEGER_set_uint64(X509_get_serialNumber(made), &subject == &issuer ? 1 : 2);
  // From yesterday, for machines whose clocks are behind.
  X509_time_adj_ex(X509_getm_notBefore(made), -1, 0, nullptr);
  X509_time_adj_ex(X509_getm_notAfter(made), days, 0, nullptr);
  X509_NAME_add_entry_by_NID(X509_get_subject_name(made), NID_commonName, MBSTRING_ASC,
                             reinterpret_cast<const unsigned char*>(name.c_str()), -1, -1, 0);
  X509_set_issuer_name(made, X509_get_subject_name(issuer.certificate.get()));
  X509_set_pubkey(made, subject.key.get());
  X509V3_CTX context{};
  X509V3_set_ctx(&context, issuer.certificate.get(), made, nullptr, nullptr, 0);
  for (const auto& [id, value] : extensions) {
    X509_EXTENSION* extension = X509V3_EXT_conf_nid(nullptr, &context, id, value.c_str());
    RequireOpenSsl(extension != nullptr);
    X509_add_ext(made, extension, -1);
    X509_EXTENSION_free(extension);
  }
  RequireOpenSsl(X509_sign(made, issuer.key.get(), EVP_sha256()) > 0);
}

std::string PemText(const auto& write) {
  const Buffer buffer(BIO_new(BIO_s_mem()), BIO_free);
  RequireOpenSsl(write(buffer.get()) == 1);
  char* text = nullptr;
  const size_t size = BIO_get_mem_data(buffer.get(), &text);
  return {text, size};
}

bool IsPlainName(std::string_view name) {
  return !name.empty() && name.size() < 250 &&
         std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) || c == '.' || c == '-' || c == '_'; });
}

std::string AlternativeNames(const std::vector<std::string>& hosts) {
  std::string names = "DNS:localhost,IP:127.0.0.1,IP:::1";
  for (const std::string& host : hosts) {
    ASN1_OCTET_STRING* address = a2i_IPADDRESS(host.c_str());
    names += (address != nullptr ? ",IP:" : ",DNS:") + host;
    if (address == nullptr && !IsPlainName(host.starts_with("*.") ? host.substr(2) : host)) {
      throw InputError(fmt::format("a host is a name or an IP address, without a port; not {}", Quote(host)));
    }
    ASN1_OCTET_STRING_free(address);
  }
  return names;
}

void AddCertificates(const CredentialsRequest& request, FilesByName& files) {
  Identity authority;
  Certify(authority, "carcsim authority " + RandomHex().substr(0, 16), authority,
          {{NID_basic_constraints, "critical,CA:TRUE"},
           {NID_key_usage, "critical,keyCertSign"},
           {NID_subject_key_identifier, "hash"}},
          request.days);
  Identity coordinator;
  Certify(coordinator, "carcsim coordinator", authority,
          {{NID_basic_constraints, "critical,CA:FALSE"},
           {NID_key_usage, "critical,digitalSignature"},
           {NID_ext_key_usage, "serverAuth"},
           {NID_authority_key_identifier, "keyid"},
           {NID_subject_alt_name, AlternativeNames(request.hosts)}},
          request.days);
  files["ca.crt"] = PemText([&](BIO* to) { return PEM_write_bio_X509(to, authority.certificate.get()); });
  files["coordinator.crt"] = PemText([&](BIO* to) { return PEM_write_bio_X509(to, coordinator.certificate.get()); });
  files["coordinator.key"] = PemText([&](BIO* to) {
    return PEM_write_bio_PrivateKey(to, coordinator.key.get(), nullptr, nullptr, 0, nullptr, nullptr);
  });
}

void AddTokens(const CredentialsRequest& request, FilesByName& files) {
  std::string& table = files["tokens.txt"] = "# ROLE NAME TOKEN\n";
  const auto add = [&](std::string_view role, const std::string& name) {
    const std::string token = RandomHex();
    if (!IsPlainName(name) || !files.emplace(name + ".token", token + "\n").second) {
      throw InputError(
          fmt::format("a client has a name of its own, in letters, digits, '.', '-' and '_', other than 'worker' and "
                      "'admin'; not {}",
                      Quote(name)));
    }
    table += fmt::format("{} {} {}\n", role, name, token);
  };
  add("worker", "worker");
  add("admin", "admin");
  for (const std::string& client : request.clients) add("client", client);
}

void WriteNewFile(const std::filesystem::path& path, const std::string& text) {
  const mode_t mode = path.extension() == ".crt" ? 0644 : 0600;
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  const bool written = file >= 0 && write(file, text.data(), text.size()) == std::ssize(text) && fsync(file) == 0;
  const std::string cause = std::generic_category().message(errno);
  if (file >= 0) close(file);
  if (!written) throw InputError(fmt::format("cannot write '{}': {}", path.string(), cause));
}

}  // namespace

void MakeCredentials(const CredentialsRequest& request) {
  FilesByName files;
  AddCertificates(request, files);
  AddTokens(request, files);
  std::error_code error;
  for (const auto& [name, text] : files) {
    if (!std::filesystem::exists(request.folder / name, error)) continue;
    throw InputError(fmt::format("'{}' exists already; choose another folder", (request.folder / name).string()));
  }
  std::filesystem::create_directories(request.folder, error);
  for (const auto& [name, text] : files) WriteNewFile(request.folder / name, text);
}

void CheckKeyPair(const std::string& certificate_pem, const std::string& key_pem, const std::string& source) {
  const auto open_text = [](const std::string& text) { return Buffer(BIO_new_mem_buf(text.c_str(), -1), BIO_free); };
  const auto no_password = [](char*, int, int, void*) { return -1; };
  const Certificate certificate(PEM_read_bio_X509(open_text(certificate_pem).get(), nullptr, no_password, nullptr),
                                X509_free);
  const Key key(PEM_read_bio_PrivateKey(open_text(key_pem).get(), nullptr, no_password, nullptr), EVP_PKEY_free);
  if (!certificate || !key || X509_check_private_key(certificate.get(), key.get()) != 1) {
    throw InputError(fmt::format("{} are not a certificate and its unencrypted key", source));
  }
}

}  // namespace carcsim
