#include "report/trace.h"

#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <mutex>
#include <system_error>

#include "report/rules.h"
#include "report/text.h"

namespace ascref {
namespace {

constexpr std::string_view kOpening =
    R"({"traceEvents":[{"ph":"M","name":"process_name","pid":0,"args":{"name":"ascref"}})";
constexpr uint64_t kTick = 10;

// What closes the file. It has a fixed length, and each event is written over it.
struct Ending {
  static constexpr size_t kSize = 72;

  int64_t offset = 0;
  uint64_t time = 0;
  uint32_t processes = 0;

  std::string text() const {
    return format("\n],\"otherData\":{\"time\":%20" PRIu64 ",\"processes\":%13u}}\n", time,
                  processes);
  }

  // Returns errno, or 0. An empty file has its ending at 0.
  int read(int file) {
    const off_t size = lseek(file, 0, SEEK_END);
    if (size <= 0) return size < 0 ? errno : 0;
    offset = size - static_cast<off_t>(kSize);
    char bytes[kSize + 1] = "";
    const bool is_ours =
        pread(file, bytes, kSize, offset) == kSize &&
        std::sscanf(bytes, " ],\"otherData\":{\"time\":%20" SCNu64 ",\"processes\":%13u", &time,
                    &processes) == 2;
    return is_ours ? 0 : EBADMSG;
  }
};

// Locks are taken on these bytes of the file.
constexpr off_t kOpenByte = 0;  // shared, by each trace that has it open
constexpr off_t kTurnByte = 1;  // by the process that is writing

bool lock_byte(int file, int command, short type, off_t byte) {
  struct flock range {};
  range.l_type = type;
  range.l_whence = SEEK_SET;
  range.l_start = byte;
  range.l_len = 1;
  int result = 0;
  do result = fcntl(file, command, &range);
  while (result != 0 && errno == EINTR);
  return result == 0 || errno != EAGAIN;  // a file that takes no locks is taken to be ours alone
}

// A process's lock on a file does not keep its own threads apart, so they take this first.
std::mutex turn_mutex;

class Turn {
 public:
  explicit Turn(int file) : file_(file) { lock_byte(file_, F_SETLKW, F_WRLCK, kTurnByte); }
  ~Turn() { lock_byte(file_, F_SETLK, F_UNLCK, kTurnByte); }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

 private:
  const std::lock_guard<std::mutex> lock_{turn_mutex};
  const int file_;
};

// Returns errno, or 0.
int write_at(int file, std::string_view text, int64_t offset) {
  while (!text.empty()) {
    const ssize_t written = pwrite(file, text.data(), text.size(), offset);
    if (written < 0 && errno == EINTR) continue;
    if (written <= 0) return written < 0 ? errno : ENOSPC;
    text.remove_prefix(static_cast<size_t>(written));
    offset += written;
  }
  return 0;
}

std::string event(const char* phase, std::string_view name, const TracePoint& at,
                  const std::string& rest) {
  return format(
      ",\n"
      R"({"ph":"%s","name":%s,"pid":%u,"tid":%d,"ts":%)" PRIu64 ",%s}",
      phase, json_string(name).c_str(), at.process, at.pipe + 1, at.time, rest.c_str());
}

std::string arguments(const char* key, std::string_view value, const std::string& more = "") {
  return format(R"("args":{"%s":%s%s})", key, json_string(value).c_str(), more.c_str());
}

// Takes the next moment on a pipe's track, and returns the events that name the track if it is new.
std::string advance(Ending& ending, Trace::Process& process, Pipe pipe, TracePoint& now) {
  std::string text;
  if (process.id == 0 || process.owner != getpid()) {
    process = {++ending.processes, 0, process.block, getpid()};
    const std::string name = process.block >= 0 ? format("block %" PRId64, process.block) : "core";
    text = event("M", "process_name", {0, process.id, kS}, arguments("name", name));
  }
  if ((process.named_pipes >> pipe & 1) == 0) {
    process.named_pipes |= 1U << pipe;
    text += event("M", "thread_name", {0, process.id, pipe}, arguments("name", kPipeNames[pipe]));
  }
  now = {ending.time += kTick, process.id, pipe};
  return text;
}

}  // namespace

Trace::~Trace() {
  if (!is_open()) return;
  const std::lock_guard lock(turn_mutex);  // closing drops the lock of any thread that is writing
  close(file_);
}

// Returns errno, or 0. The caller has the turn.
template <class Events>
int Trace::append(const Events& events) const noexcept {
  Ending ending;
  if (const int error = ending.read(file_)) return error;
  try {
    const std::string before = ending.offset == 0 ? "" : ending.text();
    std::string text(ending.offset == 0 ? kOpening : "");
    text += events(ending);
    const int error = write_at(file_, text + ending.text(), ending.offset);
    // Keep what was written valid.
    if (error != 0 && ftruncate(file_, ending.offset) == 0) write_at(file_, before, ending.offset);
    return error;
  } catch (const std::bad_alloc&) {
    return ENOMEM;
  }
}

template <class Events>
void Trace::record(const Events& events) noexcept {
  if (stopped_) return;
  const Turn turn(file_);
  const int error = append(events);
  if (error != 0 && !stopped_.exchange(true)) failure_ = error;
}

std::string Trace::open(const std::string& path) {
  // A child must not be born with the turn of a thread that it does not have.
  [[maybe_unused]] static const int registered = pthread_atfork(
      [] { turn_mutex.lock(); }, [] { turn_mutex.unlock(); }, [] { turn_mutex.unlock(); });
  // O_NONBLOCK makes a FIFO an error here, and not a hang.
  file_ = ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666);
  int error = is_open() ? 0 : errno;
  if (is_open()) {
    const Turn turn(file_);
    const bool is_alone = lock_byte(file_, F_OFD_SETLK, F_WRLCK, kOpenByte);
    lock_byte(file_, F_OFD_SETLK, F_RDLCK, kOpenByte);
    if (is_alone && lseek(file_, 0, SEEK_END) > 0 && ftruncate(file_, 0) != 0) error = errno;
    if (error == 0) error = append([](Ending& /*ending*/) { return ""; });
  }
  if (error == 0) return {};
  return format("cannot write the trace file \"%s\": %s", printable(path).c_str(),
                std::generic_category().message(error).c_str());
}

TracePoint Trace::work(Process& process, Pipe pipe, const Site& site, Operands operands) noexcept {
  TracePoint now;
  record([&](Ending& ending) {
    const std::string names = advance(ending, process, pipe, now);
    const std::string more = operands.describe != nullptr ? operands.describe(operands.source) : "";
    return names + event("X", site.call, now,
                         R"("dur":8,)" + arguments("at", location(site.file, site.line), more));
  });
  return now;
}

void Trace::arrow(const char* name, const TracePoint& from, const TracePoint& to) noexcept {
  if (from.time == 0 || to.time == 0) return;
  record([&](const Ending& ending) {
    const std::string flow = format(R"("cat":"sync","bp":"e","id":%)" PRId64, ending.offset);
    return event("s", name, {from.time + 1, from.process, from.pipe}, flow) +
           event("f", name, {to.time + 1, to.process, to.pipe}, flow);
  });
}

void Trace::mark(Process& process, const ascref_diagnostic& diagnostic) noexcept {
  record([&](Ending& ending) {
    const Pipe pipe = diagnostic.later != nullptr ? from_abi(diagnostic.later->pipe) : kS;
    TracePoint now;
    const std::string names = advance(ending, process, pipe, now);
    const std::string text = location(diagnostic.file, diagnostic.line) + ": " + diagnostic.call +
                             ": " + diagnostic.message;
    return names + event("i", find_rule(diagnostic.rule)->name, now,
                         R"("s":"t","cat":"diagnostic",)" + arguments("message", text));
  });
}

}  // namespace ascref
