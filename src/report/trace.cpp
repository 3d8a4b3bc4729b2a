#include "report/trace.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "report/rules.h"
#include "report/text.h"

namespace ascref {
namespace {

constexpr std::string_view kOpening =
    R"({"traceEvents":[{"ph":"M","name":"process_name","pid":0,"args":{"name":"ascref"}})";
constexpr std::string_view kClosing = "\n]}\n";
constexpr uint64_t kTick = 10;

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

std::string event(const char* phase, std::string_view name, uint64_t process, Pipe pipe,
                  uint64_t time, const std::string& rest) {
  return format(
      ",\n"
      R"({"ph":"%s","name":%s,"pid":%)" PRIu64 R"(,"tid":%d,"ts":%)" PRIu64 ",%s}",
      phase, json_string(name).c_str(), process, pipe + 1, time, rest.c_str());
}

std::string argument(const char* key, std::string_view value) {
  return format(R"("args":{"%s":%s})", key, json_string(value).c_str());
}

}  // namespace

Trace::~Trace() {
  if (is_open()) close(file_);
}

std::string Trace::open(const std::string& path) {
  const std::string empty = std::string(kOpening).append(kClosing);
  // O_NONBLOCK makes a FIFO an error here, and not a hang.
  file_ = ::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NONBLOCK, 0666);
  const int error = is_open() ? write_at(file_, empty, 0) : errno;
  end_ = kOpening.size();
  if (error == 0) return {};
  return format("cannot write the trace file \"%s\": %s", printable(path).c_str(),
                std::generic_category().message(error).c_str());
}

template <class Events>
void Trace::append(const Events& events) noexcept {
  const std::lock_guard lock(mutex_);
  if (stopped_) return;
  int error = 0;
  try {
    const std::string text = events().append(kClosing);
    error = write_at(file_, text, end_);
    if (error == 0) end_ += static_cast<int64_t>(text.size() - kClosing.size());
  } catch (const std::bad_alloc&) {
    error = ENOMEM;
  }
  if (error == 0) return;
  // Keep what was written valid.
  if (ftruncate(file_, end_) == 0) write_at(file_, kClosing, end_);
  stopped_ = true;
  failure_ = error;
}

std::string Trace::name_tracks(Process& process, Pipe pipe) {
  std::string text;
  if (process.id == 0) {
    process.id = ++processes_;
    const std::string name = process.block >= 0 ? format("block %" PRId64, process.block) : "core";
    text = event("M", "process_name", process.id, kS, 0, argument("name", name));
  }
  if ((process.named_pipes >> pipe & 1) == 0) {
    process.named_pipes |= 1U << pipe;
    text += event("M", "thread_name", process.id, pipe, 0, argument("name", kPipeNames[pipe]));
  }
  return text;
}

uint64_t Trace::work(Process& process, Pipe pipe, const Site& site) noexcept {
  uint64_t time = 0;
  append([&] {
    time = time_ += kTick;
    const std::string names = name_tracks(process, pipe);
    return names + event("X", site.call, process.id, pipe, time,
                         R"("dur":8,)" + argument("at", location(site.file, site.line)));
  });
  return time;
}

void Trace::arrow(const Process& process, Pipe from, uint64_t start, Pipe to,
                  uint64_t end) noexcept {
  append([&] {
    const std::string flow = format(R"("cat":"sync","bp":"e","id":%)" PRIu64, end);
    return event("s", "flag", process.id, from, start + 1, flow) +
           event("f", "flag", process.id, to, end + 1, flow);
  });
}

void Trace::mark(Process& process, const ascref_diagnostic& diagnostic) noexcept {
  append([&] {
    const Pipe pipe = diagnostic.later != nullptr ? from_abi(diagnostic.later->pipe) : kS;
    const std::string names = name_tracks(process, pipe);
    const std::string text = location(diagnostic.file, diagnostic.line) + ": " + diagnostic.call +
                             ": " + diagnostic.message;
    return names + event("i", find_rule(diagnostic.rule)->name, process.id, pipe, time_ += kTick,
                         R"("s":"t","cat":"diagnostic",)" + argument("message", text));
  });
}

}  // namespace ascref
