#include "host/runtime.h"

#include <unistd.h>

#include <chrono>
#include <map>
#include <mutex>

#include "core/platform.h"

namespace ascref {
namespace {

using HandleId = uintptr_t;  // never used twice, so a stale handle is recognised
using Moment = std::chrono::steady_clock::time_point;

enum class HandleKind { kContext, kStream, kEvent };
constexpr const char* kHandleNames[] = {"context", "stream", "event"};

struct Handle {
  HandleKind kind;
  HandleId context = 0;  // of a stream
  bool keeps_time = false;
  std::optional<Moment> recorded{};
};

struct Runtime {
  bool started = false;
  bool ended = false;
  uint64_t device_users = 0;
  HandleId default_context = 0;
  HandleId last_id = 0;
  std::map<HandleId, Handle> handles;

  HandleId add(const Handle& handle) {
    handles.emplace(last_id + 1, handle);
    return ++last_id;
  }
  Handle* find(const void* handle, HandleKind kind) {
    const auto found = handles.find(reinterpret_cast<HandleId>(handle));
    return found != handles.end() && found->second.kind == kind ? &found->second : nullptr;
  }
  void drop_with_its_streams(HandleId id) {
    for (auto at = handles.begin(); at != handles.end();)
      at = at->first == id || at->second.context == id ? handles.erase(at) : std::next(at);
  }
};

// The runtime, held by this thread. It is never freed: static destructors may still call it.
class HeldRuntime {
 public:
  Runtime* operator->() const {
    static auto* const runtime = new Runtime;
    return runtime;
  }

 private:
  static inline std::mutex mutex_;
  std::lock_guard<std::mutex> lock_{mutex_};
};

thread_local HandleId context_of_this_thread = 0;

void* as_handle(HandleId id) { return reinterpret_cast<void*>(id); }

Handle* live_handle(AclCall& acl, const HeldRuntime& runtime, void* handle, HandleKind kind,
                    ascref_rule rule = ASCREF_RULE_BAD_ARGUMENT) {
  if (Handle* found = runtime->find(handle, kind)) return found;
  const char* name = kHandleNames[static_cast<int>(kind)];
  const auto id = reinterpret_cast<HandleId>(handle);
  const bool was_destroyed = id != 0 && id <= runtime->last_id && runtime->handles.count(id) == 0;
  const aclError code = handle == nullptr              ? ACL_ERROR_INVALID_PARAM
                        : kind == HandleKind::kContext ? ACL_ERROR_RT_CONTEXT_NULL
                                                       : ACL_ERROR_RT_INVALID_HANDLE;
  acl.fail(code, rule,
           was_destroyed       ? format("the %s has been destroyed", name)
           : handle == nullptr ? format("the %s is null", name)
                               : format("%p is no %s", handle, name))
      .help(was_destroyed
                ? "destroy events and streams first, then contexts, and reset the device last"
                : format("create the %s first", name));
  return nullptr;
}

// A device only returns an error for a bad handle here, and programs clean up in any order.
void destroy_handle(AclCall& acl, void* handle, HandleKind kind) {
  const HeldRuntime runtime;
  if (live_handle(acl, runtime, handle, kind, ASCREF_RULE_TOLERATED_LIMIT) != nullptr)
    runtime->drop_with_its_streams(reinterpret_cast<HandleId>(handle));
}

bool is_device(AclCall& acl, int64_t id) {
  return acl.in_range("the device id", id, 0, 0, ACL_ERROR_RT_INVALID_DEVICEID);
}

bool has_live_context() { return HeldRuntime()->handles.count(context_of_this_thread) != 0; }

}  // namespace

void start_runtime(AclCall& acl, const char* config_path) {
  const HeldRuntime runtime;
  if (runtime->started)
    return acl.decline(ACL_ERROR_REPEAT_INITIALIZE, "it has been called already");
  if (*or_empty(config_path) != '\0' && access(config_path, R_OK) != 0) {
    acl.fail(ACL_ERROR_INVALID_PARAM, ASCREF_RULE_BAD_ARGUMENT,
             format("the configuration file \"%s\" cannot be read", config_path))
        .help("pass null for the default configuration");
    return;
  }
  runtime->started = true;
  runtime->ended = false;
}

void end_runtime(AclCall& acl) {
  const HeldRuntime runtime;
  if (runtime->ended) return acl.decline(ACL_ERROR_REPEAT_FINALIZE, "it has been called already");
  runtime->started = false;
  runtime->ended = true;
}

void set_device(AclCall& acl, int64_t id) {
  if (!is_device(acl, id)) return;
  const HeldRuntime runtime;
  if (runtime->device_users == 0) runtime->default_context = runtime->add({HandleKind::kContext});
  ++runtime->device_users;
  context_of_this_thread = runtime->default_context;
}

void reset_device(AclCall& acl, int64_t id, bool for_every_user) {
  if (!is_device(acl, id)) return;
  const HeldRuntime runtime;
  if (runtime->device_users == 0) return;
  runtime->device_users = for_every_user ? 0 : runtime->device_users - 1;
  if (runtime->device_users == 0) runtime->drop_with_its_streams(runtime->default_context);
}

void describe_device(AclCall& acl, int64_t id, aclrtDevAttr attribute, int64_t& value) {
  if (!is_device(acl, id)) return;
  const ascref_platform& model = platform_of(acl.call.chip());
  switch (attribute) {
    case ACL_DEV_ATTR_AICORE_CORE_NUM:
    case ACL_DEV_ATTR_CUBE_CORE_NUM: value = model.cube_cores; break;
    case ACL_DEV_ATTR_VECTOR_CORE_NUM: value = model.vector_cores; break;
    case ACL_DEV_ATTR_UBUF_PER_VECTOR_CORE: value = acl.call.core.memory.ub.size(); break;
    case ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE: value = model.gm_bytes; break;
    case ACL_DEV_ATTR_L2_CACHE_SIZE: value = model.l2_bytes; break;
    case ACL_DEV_ATTR_NPU_ARCH: value = model.npu_arch; break;
    default: acl.is_supported(false, format("the device attribute %d", attribute));
  }
}

aclrtContext current_context(AclCall& acl) {
  if (has_live_context()) return as_handle(context_of_this_thread);
  acl.decline(ACL_ERROR_RT_CONTEXT_NULL, "this thread has no context");
  return nullptr;
}

bool has_context(AclCall& acl) {
  if (has_live_context()) return true;
  acl.fail(ACL_ERROR_RT_CONTEXT_NULL, ASCREF_RULE_BAD_ARGUMENT,
           context_of_this_thread == 0 ? "this thread has no context"
                                       : "this thread's context has been destroyed")
      .help("call aclrtSetDevice or aclrtSetCurrentContext on this thread first");
  return false;
}

void create_context(AclCall& acl, int64_t device, aclrtContext& context) {
  if (!is_device(acl, device)) return;
  context_of_this_thread = HeldRuntime()->add({HandleKind::kContext});
  context = as_handle(context_of_this_thread);
}

void destroy_context(AclCall& acl, aclrtContext context) {
  if (context != nullptr && context == as_handle(HeldRuntime()->default_context)) {
    acl.fail(ACL_ERROR_RT_PARAM_INVALID, ASCREF_RULE_TOLERATED_LIMIT,
             "the context is the default one, which only aclrtResetDevice ends");
    return;
  }
  destroy_handle(acl, context, HandleKind::kContext);
}

void choose_context(AclCall& acl, aclrtContext context) {
  if (live_handle(acl, HeldRuntime(), context, HandleKind::kContext) != nullptr)
    context_of_this_thread = reinterpret_cast<HandleId>(context);
}

void create_stream(AclCall& acl, uint32_t flags, aclrtStream& stream) {
  constexpr uint32_t kHints = ACL_STREAM_FAST_LAUNCH | ACL_STREAM_FAST_SYNC;
  if (has_context(acl) &&
      acl.is_supported((flags & ~kHints) == 0, format("a stream with the flags 0x%x", flags)))
    stream = as_handle(HeldRuntime()->add({HandleKind::kStream, context_of_this_thread}));
}

void destroy_stream(AclCall& acl, aclrtStream stream) {
  destroy_handle(acl, stream, HandleKind::kStream);
}

bool is_stream(AclCall& acl, aclrtStream stream) {
  if (stream == nullptr) return has_context(acl);
  return live_handle(acl, HeldRuntime(), stream, HandleKind::kStream) != nullptr;
}

void create_event(AclCall& acl, uint32_t flags, aclrtEvent& event) {
  constexpr uint32_t kKnown =
      ACL_EVENT_SYNC | ACL_EVENT_CAPTURE_STREAM_PROGRESS | ACL_EVENT_TIME_LINE;
  if (has_context(acl) &&
      acl.is_supported((flags & ~kKnown) == 0, format("an event with the flags 0x%x", flags)))
    event =
        as_handle(HeldRuntime()->add({HandleKind::kEvent, 0, (flags & ACL_EVENT_TIME_LINE) != 0}));
}

void destroy_event(AclCall& acl, aclrtEvent event) {
  destroy_handle(acl, event, HandleKind::kEvent);
}

bool is_event(AclCall& acl, aclrtEvent event) {
  return live_handle(acl, HeldRuntime(), event, HandleKind::kEvent) != nullptr;
}

void record_event(AclCall& acl, aclrtEvent event, bool is_recorded) {
  const HeldRuntime runtime;
  if (Handle* found = live_handle(acl, runtime, event, HandleKind::kEvent))
    found->recorded = is_recorded ? std::optional(std::chrono::steady_clock::now()) : std::nullopt;
}

void time_events(AclCall& acl, aclrtEvent start, aclrtEvent end, float& milliseconds) {
  const HeldRuntime runtime;
  const Handle* first = live_handle(acl, runtime, start, HandleKind::kEvent);
  const Handle* last = live_handle(acl, runtime, end, HandleKind::kEvent);
  if (first == nullptr || last == nullptr) return;
  if (!first->keeps_time || !last->keeps_time || !first->recorded || !last->recorded) {
    acl.fail(ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID, ASCREF_RULE_BAD_ARGUMENT,
             format("%s holds no time",
                    first->keeps_time && first->recorded ? "endEvent" : "startEvent"))
        .help("create it with aclrtCreateEvent or with ACL_EVENT_TIME_LINE, and record it");
    return;
  }
  milliseconds =
      std::chrono::duration<float, std::milli>(*last->recorded - *first->recorded).count();
}

bool is_timeout(AclCall& acl, int32_t timeout) {
  return acl.in_range("the timeout", timeout, -1, INT32_MAX, ACL_ERROR_RT_PARAM_INVALID);
}

}  // namespace ascref
