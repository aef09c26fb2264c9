#include "coordinator/service/store.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sqlite3.h>
#include <sys/file.h>
#include <unistd.h>
#include <zlib.h>

#include <array>
#include <string>
#include <system_error>

#include "engine/text/input_error.h"

namespace carcsim {
namespace {

constexpr int kApplicationId = 0x43415243;  // "CARC"
// With a rollback journal, a commit waits for a backup to end.
constexpr int kLockPatienceMilliseconds = 600'000;

// Entry N takes a store from schema version N to N + 1. Only ever append.
constexpr std::array kMigrations = {
    "CREATE TABLE rows (job INTEGER NOT NULL, kind INTEGER NOT NULL, item INTEGER NOT NULL, checksum INTEGER NOT NULL,"
    " value BLOB NOT NULL, PRIMARY KEY (job, kind, item));",
};

// SQLite finds damage to its own structures, but not inside a value.
int64_t RowChecksum(const Row& row) {
  const std::string key = fmt::format("{} {} {} ", row.key.job, static_cast<int>(row.key.kind), row.key.item);
  const auto add = [](uLong sum, const std::string& bytes) {
    return crc32_z(sum, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  };
  return static_cast<int64_t>(add(add(0, key), row.value));
}

class Database {
 public:
  using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

  explicit Database(const std::filesystem::path& path) {
    sqlite3* opened = nullptr;
    // An absolute path cannot be taken for a URI.
    const int code = sqlite3_open(std::filesystem::absolute(path).c_str(), &opened);
    database_.reset(opened);
    Check(code);
    sqlite3_busy_timeout(opened, kLockPatienceMilliseconds);
  }

  void Execute(const std::string& sql) { Check(sqlite3_exec(database_.get(), sql.c_str(), nullptr, nullptr, nullptr)); }

  Statement Prepare(const char* sql) {
    sqlite3_stmt* statement = nullptr;
    Check(sqlite3_prepare_v2(database_.get(), sql, -1, &statement, nullptr));
    return {statement, sqlite3_finalize};
  }

  // True for a row. At the end the statement is ready to run again.
  bool Step(const Statement& statement) {
    const int code = sqlite3_step(statement.get());
    if (code == SQLITE_ROW) return true;
    if (code != SQLITE_DONE) Check(code);
    sqlite3_reset(statement.get());
    return false;
  }

  std::string Ask(const char* sql) {
    const Statement statement = Prepare(sql);
    return Step(statement) ? reinterpret_cast<const char*>(sqlite3_column_text(statement.get(), 0)) : "";
  }

  // Folding the log into the main file writes to that file, which must not happen to one that may be damaged.
  void FoldLogOnClose(bool fold) {
    sqlite3_db_config(database_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !fold, nullptr);
  }

 private:
  void Check(int code) const {
    if (code == SQLITE_OK) return;
    const int system_error = errno;
    std::string cause = sqlite3_errmsg(database_.get());
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR) throw DamagedState(cause);
    if (code == SQLITE_IOERR) {
      cause += fmt::format(": {}; is the disk full?", std::generic_category().message(system_error));
    }
    throw std::runtime_error(cause);
  }

  std::unique_ptr<sqlite3, decltype(&sqlite3_close_v2)> database_{nullptr, sqlite3_close_v2};
};

// Held until the process ends, however it ends.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (!error) descriptor_ = open((folder / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
    if (!error) error.assign(errno, std::generic_category());
    if (descriptor_ >= 0) close(descriptor_);
    throw InputError(fmt::format("cannot use the state folder '{}': {}", folder.string(),
                                 error.value() == EWOULDBLOCK ? "another coordinator is using it" : error.message()));
  }
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock() { close(descriptor_); }

 private:
  int descriptor_ = -1;
};

// A new store appears in one step, so that an empty file always means damage. SQLite would take it for a new store,
// and delete its log.
std::filesystem::path FindOrMakeStore(const std::filesystem::path& folder) {
  std::filesystem::path path = folder / "carcsim.db";
  if (std::filesystem::exists(path)) {
    if (std::filesystem::is_empty(path)) throw DamagedState("carcsim.db is empty");
    return path;
  }
  if (std::filesystem::exists(folder / "carcsim.db-wal")) throw DamagedState("carcsim.db is missing, but not its log");
  const std::filesystem::path draft = folder / "carcsim.db.new";
  std::filesystem::remove(draft);
  Database(draft).Execute(fmt::format("PRAGMA application_id = {};", kApplicationId));
  std::filesystem::rename(draft, path);
  return path;
}

void BindKey(sqlite3_stmt* statement, const RowKey& key) {
  sqlite3_bind_int64(statement, 1, static_cast<int64_t>(key.job));
  sqlite3_bind_int(statement, 2, static_cast<int>(key.kind));
  sqlite3_bind_int64(statement, 3, static_cast<int64_t>(key.item));
}

}  // namespace

class Store::Impl {
 public:
  Impl(const std::filesystem::path& folder, Disk disk) : lock_(folder), database_(FindOrMakeStore(folder)) {
    database_.FoldLogOnClose(false);
    if (database_.Ask("PRAGMA application_id") != std::to_string(kApplicationId)) {
      throw DamagedState("carcsim.db is some other database");
    }
    const size_t version = std::stoul(database_.Ask("PRAGMA user_version"));
    if (version > kMigrations.size()) {
      throw InputError(fmt::format("the state folder '{}' has schema version {}, and this carcsim reads up to {}",
                                   folder.string(), version, kMigrations.size()));
    }
    if (const std::string verdict = database_.Ask("PRAGMA integrity_check(1)"); verdict != "ok") {
      throw DamagedState(verdict);
    }
    database_.Execute(
        fmt::format("PRAGMA journal_mode = {}; PRAGMA synchronous = FULL;", disk == Disk::kOwn ? "WAL" : "TRUNCATE"));
    for (size_t from = version; from < kMigrations.size(); ++from) {
      database_.Execute(fmt::format("BEGIN; {} PRAGMA user_version = {}; COMMIT;", kMigrations[from], from + 1));
    }
    clear_ = database_.Prepare("DELETE FROM rows WHERE job = ?");
    erase_ = database_.Prepare("DELETE FROM rows WHERE job = ? AND kind = ? AND item = ?");
    write_ = database_.Prepare(
        "INSERT INTO rows VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET checksum = excluded.checksum, value = excluded.value");
  }

  std::vector<Row> Load() {
    std::vector<Row> rows;
    const auto all = database_.Prepare("SELECT job, kind, item, checksum, value FROM rows ORDER BY job, kind, item");
    while (database_.Step(all)) {
      const auto number = [&](int column) { return static_cast<uint64_t>(sqlite3_column_int64(all.get(), column)); };
      Row& row = rows.emplace_back(Row{{number(0), static_cast<RowKind>(number(1)), number(2)}});
      if (const auto* bytes = static_cast<const char*>(sqlite3_column_blob(all.get(), 4))) {
        row.value.assign(bytes, sqlite3_column_bytes(all.get(), 4));
      }
      if (RowChecksum(row) != static_cast<int64_t>(number(3))) {
        throw DamagedState(fmt::format("a row of job {} does not match its checksum", row.key.job));
      }
    }
    return rows;
  }

  void Commit(const Changes& changes) {
    database_.FoldLogOnClose(false);
    database_.Execute("BEGIN IMMEDIATE");
    for (const JobId job : changes.cleared) {
      sqlite3_bind_int64(clear_.get(), 1, static_cast<int64_t>(job));
      database_.Step(clear_);
    }
    for (const RowKey& key : changes.erased) {
      BindKey(erase_.get(), key);
      database_.Step(erase_);
    }
    for (const Row& row : changes.written) {
      BindKey(write_.get(), row.key);
      sqlite3_bind_int64(write_.get(), 4, RowChecksum(row));
      sqlite3_bind_blob64(write_.get(), 5, row.value.data(), row.value.size(), nullptr);
      database_.Step(write_);
    }
    database_.Execute("COMMIT");
    database_.FoldLogOnClose(true);
  }

 private:
  FolderLock lock_;
  Database database_;
  Database::Statement clear_{nullptr, sqlite3_finalize};
  Database::Statement erase_{nullptr, sqlite3_finalize};
  Database::Statement write_{nullptr, sqlite3_finalize};
};

Store::Store(const std::filesystem::path& folder, Disk disk) : impl_(std::make_unique<Impl>(folder, disk)) {}
Store::~Store() = default;

std::vector<Row> Store::Load() { return impl_->Load(); }
void Store::Commit(const Changes& changes) { impl_->Commit(changes); }

}  // namespace carcsim
