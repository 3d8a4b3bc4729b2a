// The entry points of acl/acl.h.
#include <utility>

#include "abi/entry.h"
#include "ascref/half.h"
#include "ascref/platform.h"
#include "device/current.h"
#include "host/host_memory.h"
#include "host/runtime.h"

using namespace ascref;

namespace {

// An argument of one call may make another, so the places that a thread has entered are a stack.
// Its oldest entries are overwritten, since an exception can keep a call from leaving.
struct AclThread {
  std::array<ascref_call, 8> places{};
  size_t depth = 0;
  aclError last_error = ACL_SUCCESS;
  std::array<char, 512> recent_message{};
  std::array<char, 512> given_message{};
};

thread_local AclThread acl_thread;

template <class Work>
aclError run_acl(const char* name, const Work& work) noexcept {
  AclThread& thread = acl_thread;
  ascref_call place =
      thread.depth != 0 ? thread.places[thread.depth % thread.places.size()] : ascref_call{};
  place.struct_size = sizeof place;
  place.flags = ASCREF_CALL_VENDOR;
  aclError code = ACL_SUCCESS;
  const ascref_status status = run_call(&current_core(), &place, Api::kNone, name, [&](Call& c) {
    AclCall acl(c);
    work(acl);
    if (c.refused()) acl.decline(ACL_ERROR_RT_PARAM_INVALID, "it breaks a rule");
    code = acl.code;
    if (acl.failed())
      copy_out(acl.message, thread.recent_message.data(), thread.recent_message.size());
  });
  if (status == ASCREF_NO_MEMORY) code = ACL_ERROR_BAD_ALLOC;
  if (code != ACL_SUCCESS) thread.last_error = code;
  return code;
}

// For a call that gives one result through a pointer.
template <class Result, class Work>
aclError run_acl_into(const char* name, Result* result, const char* parameter,
                      const Work& work) noexcept {
  return run_acl(name, [&](AclCall& acl) {
    if (acl.is_given(result, parameter)) work(acl, *result);
  });
}

aclError acl_stream(const char* name, aclrtStream* stream, uint32_t flags) {
  return run_acl_into(name, stream, "stream",
                      [&](AclCall& acl, aclrtStream& made) { create_stream(acl, flags, made); });
}

aclError acl_event(const char* name, aclrtEvent* event, uint32_t flags) {
  return run_acl_into(name, event, "event",
                      [&](AclCall& acl, aclrtEvent& made) { create_event(acl, flags, made); });
}

aclError acl_allocate(const char* name, MemorySide side, void** pointer, size_t size) {
  const char* parameter = side == MemorySide::kDevice ? "devPtr" : "hostPtr";
  return run_acl_into(name, pointer, parameter, [&](AclCall& acl, void*& made) {
    if (has_context(acl)) allocate_memory(acl, side, size, made);
  });
}

aclError acl_copy_rows(const char* name, const HostCopy& copy, aclrtStream stream) {
  return run_acl(name, [&](AclCall& acl) {
    if (copy.width == 0 || copy.rows == 0 || !is_stream(acl, stream) || !has_pitches(acl, copy))
      return;
    judge_kind(acl, copy);
    copy_memory(acl, copy);
  });
}

aclError acl_fill(const char* name, void* dst, size_t claimed, int32_t value, size_t count,
                  aclrtStream stream) {
  return run_acl(name, [&](AclCall& acl) {
    if (count != 0 && is_stream(acl, stream) && fits_claimed_size(acl, "maxCount", claimed, count))
      fill_memory(acl, dst, static_cast<uint8_t>(value), count);
  });
}

}  // namespace

void ascref_acl_enter(const char* file, uint32_t line, const char* /*function*/) {
  ascref_call& place = acl_thread.places[++acl_thread.depth % acl_thread.places.size()];
  place.file = file;
  place.line = line;
}

aclError ascref_acl_leave(aclError result) {
  if (acl_thread.depth != 0) --acl_thread.depth;
  return result;
}

float aclFloat16ToFloat(aclFloat16 value) { return ascref_half_to_float(value); }

aclFloat16 aclFloatToFloat16(float value) { return ascref_half_from_double(value); }

size_t aclDataTypeSize(aclDataType dataType) {
  switch (dataType) {
    case ACL_INT8:
    case ACL_UINT8:
    case ACL_BOOL:
    case ACL_HIFLOAT8:
    case ACL_FLOAT8_E5M2:
    case ACL_FLOAT8_E4M3FN:
    case ACL_FLOAT8_E8M0: return 1;
    case ACL_FLOAT16:
    case ACL_BF16:
    case ACL_INT16:
    case ACL_UINT16: return 2;
    case ACL_FLOAT:
    case ACL_INT32:
    case ACL_UINT32:
    case ACL_COMPLEX32: return 4;
    case ACL_DOUBLE:
    case ACL_INT64:
    case ACL_UINT64:
    case ACL_COMPLEX64: return 8;
    case ACL_COMPLEX128: return 16;
    default: return 0;
  }
}

const char* aclrtGetSocName() {
  return ascref_platform_of_chip(current_core().chip().id)->soc_version;
}

aclError aclInit(const char* configPath) {
  return run_acl(__func__, [&](AclCall& acl) { start_runtime(acl, configPath); });
}

aclError aclFinalize() { return run_acl(__func__, end_runtime); }

const char* aclGetRecentErrMsg() {
  acl_thread.given_message = std::exchange(acl_thread.recent_message, {});
  return acl_thread.given_message[0] != '\0' ? acl_thread.given_message.data() : nullptr;
}

aclError aclrtPeekAtLastError(aclrtLastErrLevel level) {
  return level == ACL_RT_THREAD_LEVEL ? acl_thread.last_error : ACL_ERROR_INVALID_PARAM;
}

aclError aclrtGetLastError(aclrtLastErrLevel level) {
  return level == ACL_RT_THREAD_LEVEL ? std::exchange(acl_thread.last_error, ACL_SUCCESS)
                                      : ACL_ERROR_INVALID_PARAM;
}

aclError aclrtSetDevice(int32_t deviceId) {
  return run_acl(__func__, [&](AclCall& acl) { set_device(acl, deviceId); });
}

aclError aclrtResetDevice(int32_t deviceId) {
  return run_acl(__func__, [&](AclCall& acl) { reset_device(acl, deviceId, false); });
}

aclError aclrtResetDeviceForce(int32_t deviceId) {
  return run_acl(__func__, [&](AclCall& acl) { reset_device(acl, deviceId, true); });
}

aclError aclrtGetDevice(int32_t* deviceId) {
  return run_acl_into(__func__, deviceId, "deviceId", [](AclCall& acl, int32_t& id) {
    if (current_context(acl) != nullptr) id = 0;
  });
}

aclError aclrtGetDeviceCount(uint32_t* count) {
  return run_acl_into(__func__, count, "count", [](AclCall&, uint32_t& devices) { devices = 1; });
}

aclError aclrtGetDeviceInfo(uint32_t deviceId, aclrtDevAttr attr, int64_t* value) {
  return run_acl_into(__func__, value, "value", [&](AclCall& acl, int64_t& fact) {
    describe_device(acl, deviceId, attr, fact);
  });
}

aclError aclrtGetRunMode(aclrtRunMode* runMode) {
  return run_acl_into(__func__, runMode, "runMode",
                      [](AclCall&, aclrtRunMode& mode) { mode = ACL_HOST; });
}

aclError aclrtSynchronizeDevice() { return run_acl(__func__, has_context); }

aclError aclrtSynchronizeDeviceWithTimeout(int32_t timeout) {
  return run_acl(__func__,
                 [&](AclCall& acl) { return is_timeout(acl, timeout) && has_context(acl); });
}

aclError aclrtCreateContext(aclrtContext* context, int32_t deviceId) {
  return run_acl_into(__func__, context, "context", [&](AclCall& acl, aclrtContext& made) {
    create_context(acl, deviceId, made);
  });
}

aclError aclrtDestroyContext(aclrtContext context) {
  return run_acl(__func__, [&](AclCall& acl) { destroy_context(acl, context); });
}

aclError aclrtSetCurrentContext(aclrtContext context) {
  return run_acl(__func__, [&](AclCall& acl) { choose_context(acl, context); });
}

aclError aclrtGetCurrentContext(aclrtContext* context) {
  return run_acl_into(__func__, context, "context", [](AclCall& acl, aclrtContext& current) {
    if (void* found = current_context(acl)) current = found;
  });
}

aclError aclrtCreateStream(aclrtStream* stream) { return acl_stream(__func__, stream, 0); }

aclError aclrtCreateStreamWithConfig(aclrtStream* stream, uint32_t /*priority*/, uint32_t flag) {
  return acl_stream(__func__, stream, flag);
}

aclError aclrtDestroyStream(aclrtStream stream) {
  return run_acl(__func__, [&](AclCall& acl) { destroy_stream(acl, stream); });
}

aclError aclrtDestroyStreamForce(aclrtStream stream) {
  return run_acl(__func__, [&](AclCall& acl) { destroy_stream(acl, stream); });
}

aclError aclrtSynchronizeStream(aclrtStream stream) {
  return run_acl(__func__, [&](AclCall& acl) { is_stream(acl, stream); });
}

aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t timeout) {
  return run_acl(__func__,
                 [&](AclCall& acl) { return is_timeout(acl, timeout) && is_stream(acl, stream); });
}

aclError aclrtStreamQuery(aclrtStream stream, aclrtStreamStatus* status) {
  return run_acl_into(__func__, status, "status", [&](AclCall& acl, aclrtStreamStatus& state) {
    if (is_stream(acl, stream)) state = ACL_STREAM_STATUS_COMPLETE;
  });
}

aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event) {
  return run_acl(__func__,
                 [&](AclCall& acl) { return is_stream(acl, stream) && is_event(acl, event); });
}

aclError aclrtCreateEvent(aclrtEvent* event) {
  return acl_event(__func__, event, ACL_EVENT_SYNC | ACL_EVENT_TIME_LINE);
}

aclError aclrtCreateEventWithFlag(aclrtEvent* event, uint32_t flag) {
  return acl_event(__func__, event, flag);
}

aclError aclrtCreateEventExWithFlag(aclrtEvent* event, uint32_t flag) {
  return acl_event(__func__, event, flag);
}

aclError aclrtDestroyEvent(aclrtEvent event) {
  return run_acl(__func__, [&](AclCall& acl) { destroy_event(acl, event); });
}

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream) {
  return run_acl(__func__, [&](AclCall& acl) {
    if (is_stream(acl, stream)) record_event(acl, event, true);
  });
}

aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream) {
  return run_acl(__func__, [&](AclCall& acl) {
    if (is_stream(acl, stream)) record_event(acl, event, false);
  });
}

aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus* status) {
  return run_acl_into(__func__, status, "status",
                      [&](AclCall& acl, aclrtEventRecordedStatus& state) {
                        if (is_event(acl, event)) state = ACL_EVENT_RECORDED_STATUS_COMPLETE;
                      });
}

aclError aclrtSynchronizeEvent(aclrtEvent event) {
  return run_acl(__func__, [&](AclCall& acl) { is_event(acl, event); });
}

aclError aclrtSynchronizeEventWithTimeout(aclrtEvent event, int32_t timeout) {
  return run_acl(__func__,
                 [&](AclCall& acl) { return is_timeout(acl, timeout) && is_event(acl, event); });
}

aclError aclrtEventElapsedTime(float* ms, aclrtEvent startEvent, aclrtEvent endEvent) {
  return run_acl_into(__func__, ms, "ms", [&](AclCall& acl, float& time) {
    time_events(acl, startEvent, endEvent, time);
  });
}

aclError aclrtMalloc(void** devPtr, size_t size, aclrtMemMallocPolicy /*policy*/) {
  return acl_allocate(__func__, MemorySide::kDevice, devPtr, size);
}

aclError aclrtMallocAlign32(void** devPtr, size_t size, aclrtMemMallocPolicy /*policy*/) {
  return acl_allocate(__func__, MemorySide::kDevice, devPtr, size);
}

aclError aclrtMallocCached(void** devPtr, size_t size, aclrtMemMallocPolicy /*policy*/) {
  return acl_allocate(__func__, MemorySide::kDevice, devPtr, size);
}

aclError aclrtMallocHost(void** hostPtr, size_t size) {
  return acl_allocate(__func__, MemorySide::kHost, hostPtr, size);
}

aclError aclrtFree(void* devPtr) {
  return run_acl(__func__, [&](AclCall& acl) { free_memory(acl, MemorySide::kDevice, devPtr); });
}

aclError aclrtFreeHost(void* hostPtr) {
  return run_acl(__func__, [&](AclCall& acl) { free_memory(acl, MemorySide::kHost, hostPtr); });
}

aclError aclrtMemcpy(void* dst, size_t destMax, const void* src, size_t count,
                     aclrtMemcpyKind kind) {
  return run_acl(__func__, [&](AclCall& acl) {
    if (count != 0 && has_context(acl) && fits_claimed_size(acl, "destMax", destMax, count))
      copy_memory(acl, {dst, src, count, kind});
  });
}

aclError aclrtMemcpyAsync(void* dst, size_t destMax, const void* src, size_t count,
                          aclrtMemcpyKind kind, aclrtStream stream) {
  return run_acl(__func__, [&](AclCall& acl) {
    if (count == 0 || !is_stream(acl, stream) || !fits_claimed_size(acl, "destMax", destMax, count))
      return;
    judge_kind(acl, {dst, src, count, kind});
    copy_memory(acl, {dst, src, count, kind});
  });
}

aclError aclrtMemcpy2d(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width,
                       size_t height, aclrtMemcpyKind kind) {
  return acl_copy_rows(__func__, {dst, src, width, kind, height, dpitch, spitch}, nullptr);
}

aclError aclrtMemcpy2dAsync(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width,
                            size_t height, aclrtMemcpyKind kind, aclrtStream stream) {
  return acl_copy_rows(__func__, {dst, src, width, kind, height, dpitch, spitch}, stream);
}

aclError aclrtMemset(void* devPtr, size_t maxCount, int32_t value, size_t count) {
  return acl_fill(__func__, devPtr, maxCount, value, count, nullptr);
}

aclError aclrtMemsetAsync(void* devPtr, size_t maxCount, int32_t value, size_t count,
                          aclrtStream stream) {
  return acl_fill(__func__, devPtr, maxCount, value, count, stream);
}
