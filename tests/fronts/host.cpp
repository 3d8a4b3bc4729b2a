// The host runtime, and what kernels print.
#include <acl/acl.h>
#include <c_api/asc_simd.h>
#include <tikicpulib.h>
#include <unistd.h>

#include <numeric>
#include <string>
#include <thread>

#include "suite.h"

using namespace AscendC;

#define OK(call) assert_int_equal(call, ACL_SUCCESS)
#define GIVES(call, code) assert_int_equal(call, ACL_ERROR_##code)

namespace {

constexpr aclrtMemcpyKind kIn = ACL_MEMCPY_HOST_TO_DEVICE;
constexpr aclrtMemcpyKind kOut = ACL_MEMCPY_DEVICE_TO_HOST;

struct Device {
  Device() { OK(aclrtSetDevice(0)); }
  ~Device() { aclrtResetDeviceForce(0); }
};

constexpr int kMallocLine = __LINE__ + 3;
uint8_t* device_bytes(size_t size) {
  void* memory = nullptr;
  OK(aclrtMalloc(&memory, size, ACL_MEM_MALLOC_HUGE_FIRST));
  return static_cast<uint8_t*>(memory);
}

std::string region_name() { return "host.cpp:" + std::to_string(kMallocLine); }

constexpr int kKernelCopyLine = __LINE__ + 3;
void read_on_device(const uint8_t* from, int64_t size) {
  auto* local = static_cast<uint8_t*>(ub(0));
  asc_copy_gm2ub_sync(local, from, size);
}

template <class Work>
void expect_output(const char* wanted, const Work& work) {
  std::fflush(stdout);
  std::FILE* file = std::tmpfile();
  const int saved = dup(STDOUT_FILENO);
  dup2(fileno(file), STDOUT_FILENO);
  work();
  std::fflush(stdout);
  dup2(saved, STDOUT_FILENO);
  close(saved);
  char text[1024] = {};
  std::rewind(file);
  text[std::fread(text, 1, sizeof text - 1, file)] = '\0';
  std::fclose(file);
  assert_string_equal(text, wanted);
}

template <class Kernel>
void expect_from_blocks(int64_t blocks, const char* wanted, const Kernel& kernel) {
  expect_output(wanted, [&] { ICPU_RUN_KF(kernel, blocks); });
}

template <class T>
LocalTensor<T> counting_from(T first, uint32_t count) {
  LocalMemAllocator<> memory;
  memory.Alloc<uint8_t>(64);
  LocalTensor<T> tensor = memory.Alloc<T>(count);
  for (uint32_t i = 0; i < count; ++i)
    tensor.SetValue(i, static_cast<T>(first + static_cast<T>(i)));
  return tensor;
}

}  // namespace

TEST(starting_and_ending_twice_give_their_codes_in_silence) {
  GIVES(aclInit("no such file.json"), INVALID_PARAM);
  EXPECT_HERE(BAD_ARGUMENT, "\"no such file.json\" cannot be read");
  OK(aclInit(nullptr));
  GIVES(aclInit(nullptr), REPEAT_INITIALIZE);
  expect_text(aclGetRecentErrMsg(), "aclInit: it has been called already");
  assert_null(aclGetRecentErrMsg());
  GIVES(aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL), REPEAT_INITIALIZE);
  GIVES(aclrtGetLastError(ACL_RT_THREAD_LEVEL), REPEAT_INITIALIZE);
  OK(aclrtGetLastError(ACL_RT_THREAD_LEVEL));
  OK(::aclFinalize());
  GIVES(aclFinalize(), REPEAT_FINALIZE);
}

TEST(the_device_is_that_of_the_chip) {
  use_core("chip=a2");
  uint32_t count = 0;
  int64_t value = 0;
  aclrtRunMode mode = ACL_DEVICE;
  OK(aclrtGetDeviceCount(&count));
  OK(aclrtGetRunMode(&mode));
  OK(aclrtGetDeviceInfo(0, ACL_DEV_ATTR_NPU_ARCH, &value));
  assert_true(count == 1 && mode == ACL_HOST && value == 2201);
  expect_text(aclrtGetSocName(), "Ascend910B");
  GIVES(aclrtSetDevice(1), RT_INVALID_DEVICEID);
  EXPECT_HERE(BAD_ARGUMENT, "the device id is 1");
  GIVES(aclrtGetDeviceInfo(0, static_cast<aclrtDevAttr>(401), &value), RT_FEATURE_NOT_SUPPORT);
  EXPECT_HERE(UNSUPPORTED, "attribute 401");
  GIVES(aclrtGetDeviceCount(nullptr), INVALID_PARAM);
  EXPECT_HERE(NULL_OPERAND, "count is null");
  assert_true(aclFloat16ToFloat(aclFloatToFloat16(2049)) == 2048 && aclDataTypeSize(ACL_BF16) == 2);
}

TEST(the_default_context_and_its_streams_last_until_the_last_reset) {
  aclrtStream stream = nullptr;
  int32_t id = -1;
  GIVES(aclrtGetDevice(&id), RT_CONTEXT_NULL);
  OK(aclrtSetDevice(0));
  OK(aclrtSetDevice(0));
  OK(aclrtCreateStream(&stream));
  OK(aclrtResetDevice(0));
  OK(aclrtSynchronizeStream(stream));
  OK(aclrtResetDevice(0));
  GIVES(aclrtSynchronizeStream(stream), RT_INVALID_HANDLE);
  EXPECT_HERE(BAD_ARGUMENT, "the stream has been destroyed");
  GIVES(aclrtCreateStream(&stream), RT_CONTEXT_NULL);
  EXPECT_HERE(BAD_ARGUMENT, "context has been destroyed");
  GIVES(aclrtDestroyStream(stream), RT_INVALID_HANDLE);
  EXPECT_HERE(TOLERATED_LIMIT, "the stream has been destroyed");
}

TEST(each_thread_chooses_its_own_context) {
  aclrtContext context = nullptr;
  aclrtContext seen = nullptr;
  aclError at_first = ACL_SUCCESS;
  OK(aclrtCreateContext(&context, 0));
  std::thread([&] {
    at_first = aclrtGetCurrentContext(&seen);
    aclrtSetCurrentContext(context);
    aclrtGetCurrentContext(&seen);
  }).join();
  assert_true(at_first == ACL_ERROR_RT_CONTEXT_NULL && seen == context);
  OK(aclrtDestroyContext(context));
  GIVES(aclrtSetCurrentContext(context), RT_CONTEXT_NULL);
  EXPECT_HERE(BAD_ARGUMENT, "the context has been destroyed");
}

TEST(only_recorded_events_that_keep_time_can_be_timed) {
  const Device device;
  aclrtEvent first = nullptr;
  aclrtEvent last = nullptr;
  aclrtEvent untimed = nullptr;
  float time = -1;
  OK(aclrtCreateEvent(&first));
  OK(aclrtCreateEventWithFlag(&last, ACL_EVENT_TIME_LINE));
  OK(aclrtCreateEventExWithFlag(&untimed, ACL_EVENT_SYNC));
  for (aclrtEvent event : {first, untimed, last}) OK(aclrtRecordEvent(event, nullptr));
  OK(aclrtStreamWaitEvent(nullptr, untimed));
  OK(aclrtEventElapsedTime(&time, first, last));
  assert_true(time >= 0);
  GIVES(aclrtEventElapsedTime(&time, first, untimed), RT_EVENT_TIMESTAMP_INVALID);
  EXPECT_HERE(BAD_ARGUMENT, "endEvent holds no time");
  OK(aclrtResetEvent(first, nullptr));
  GIVES(aclrtEventElapsedTime(&time, first, last), RT_EVENT_TIMESTAMP_INVALID);
  EXPECT_HERE(BAD_ARGUMENT, "startEvent holds no time");
  GIVES(aclrtSynchronizeStream(last), RT_INVALID_HANDLE);
  EXPECT_HERE(BAD_ARGUMENT, "is no stream");
  for (aclrtEvent event : {first, untimed, last}) OK(aclrtDestroyEvent(event));
}

TEST(device_memory_starts_with_the_fill_pattern_and_keeps_what_is_copied) {
  const Device device;
  uint8_t* memory = device_bytes(40);
  assert_int_equal(reinterpret_cast<uintptr_t>(memory) % 64, 0);
  assert_int_equal(*reinterpret_cast<uint16_t*>(memory + 38), ASCREF_FILL_PATTERN);
  uint8_t in[6] = {1, 2, 3, 4, 5, 6};
  uint8_t out[40] = {};
  OK(aclrtMemsetAsync(memory, 40, 0x109, 40, nullptr));
  OK(aclrtMemcpy2d(memory, 10, in, 2, 2, 3, kIn));
  OK(aclrtMemcpyAsync(memory + 30, 10, memory + 20, 2, ACL_MEMCPY_DEVICE_TO_DEVICE, nullptr));
  OK(aclrtMemcpy(out, sizeof out, memory, 40, kIn));  // the kind is not looked at
  assert_true(out[1] == 2 && out[2] == 9 && out[10] == 3 && out[31] == 6 && out[39] == 9);
  OK(aclrtMemcpy(nullptr, 0, nullptr, 0, kOut));
  OK(aclrtFree(memory));
}

TEST(an_option_makes_device_memory_start_as_zeros) {
  use_core("acl_malloc=zeros");
  const Device device;
  uint8_t* memory = device_bytes(40);
  uint8_t out[40] = {1};
  OK(aclrtMemcpy(out, sizeof out, memory, sizeof out, kOut));
  for (const uint8_t byte : out) assert_int_equal(byte, 0);
  OK(aclrtFree(memory));
}

TEST(a_bad_copy_is_named_and_writes_nothing) {
  const Device device;
  uint8_t* memory = device_bytes(40);
  uint8_t host[64] = {};
  OK(aclrtMemset(memory, 64, 7, 40));
  GIVES(aclrtMemcpy(memory + 1, 64, host, 40, kIn), RT_PARAM_INVALID);
  expect_text(EXPECT_HERE(BUFFER_OVERRUN, "dst needs 40 bytes but has 39")->detail,
              region_name().c_str());
  GIVES(aclrtMemcpy(host, 64, memory, 41, kOut), RT_PARAM_INVALID);
  EXPECT_HERE(BUFFER_OVERRUN, "src needs 41 bytes but has 40");
  GIVES(aclrtMemcpy(memory, 8, host, 9, kIn), RT_PARAM_INVALID);
  EXPECT_HERE(BUFFER_OVERRUN, "count is 9, but destMax is 8");
  GIVES(aclrtMemset(memory, 64, 0, 41), RT_PARAM_INVALID);
  EXPECT_HERE(BUFFER_OVERRUN, "devPtr needs 41 bytes");
  assert_int_not_equal(aclrtMalloc(nullptr, 8, ACL_MEM_MALLOC_HUGE_FIRST), ACL_SUCCESS);
  EXPECT_HERE(NULL_OPERAND, "devPtr is null");
  assert_int_not_equal(aclrtMallocHost(nullptr, 8), ACL_SUCCESS);
  EXPECT_HERE(NULL_OPERAND, "hostPtr is null");
  GIVES(aclrtMemcpy2d(memory, 13, host, 2, 2, 4, kIn), RT_PARAM_INVALID);
  EXPECT_HERE(BUFFER_OVERRUN, "dst needs 41 bytes");
  GIVES(aclrtMemcpy2d(memory, 2, host, 3, 3, 4, kIn), INVALID_PARAM);
  EXPECT_HERE(BAD_ARGUMENT, "width is 3");
  GIVES(aclrtMemcpy(memory, 40, memory + 7, 8, ACL_MEMCPY_DEFAULT), RT_PARAM_INVALID);
  EXPECT_HERE(OPERAND_OVERLAP, "dst overlaps src");
  GIVES(aclrtMemcpy(memory, 40, nullptr, 8, kIn), INVALID_PARAM);
  EXPECT_HERE(NULL_OPERAND, "src is null");
  GIVES(aclrtMemcpy(memory, 40, host, 8, static_cast<aclrtMemcpyKind>(9)), INVALID_PARAM);
  EXPECT_HERE(BAD_ARGUMENT, "kind is 9");
  assert_int_equal(std::accumulate(memory, memory + 40, 0), 280);
  assert_int_equal(host[0], 0);
  OK(aclrtMemcpy(memory, 40, memory + 8, 8, ACL_MEMCPY_DEFAULT));
  OK(aclrtMemcpyAsync(host, 64, memory, 8, kIn, nullptr));
  EXPECT_HERE(TOLERATED_LIMIT, "those of ACL_MEMCPY_DEVICE_TO_HOST");
  OK(aclrtFree(memory));
}

TEST(host_memory_is_bounded_too) {
  const Device device;
  void* pinned = nullptr;
  uint8_t plain[16] = {};
  OK(aclrtMallocHost(&pinned, 10));
  OK(aclrtMemcpy(plain, 16, pinned, 10, ACL_MEMCPY_HOST_TO_HOST));
  GIVES(aclrtMemcpy(plain, 16, pinned, 11, ACL_MEMCPY_HOST_TO_HOST), RT_PARAM_INVALID);
  EXPECT_HERE(BUFFER_OVERRUN, "aclrtMallocHost region");
  GIVES(aclrtMemcpyAsync(plain, 16, pinned, 8, ACL_MEMCPY_HOST_TO_HOST, nullptr),
        RT_FEATURE_NOT_SUPPORT);
  EXPECT(BAD_ARGUMENT, "only aclrtMemcpy takes");
  GIVES(aclrtFree(pinned), RT_PARAM_INVALID);
  EXPECT_HERE(BAD_ARGUMENT, "aclrtMallocHost region");
  OK(aclrtFreeHost(pinned));
  GIVES(aclrtMallocHost(&pinned, 0), INVALID_PARAM);
  EXPECT_HERE(TOLERATED_LIMIT, "size is 0");
  GIVES(aclrtMalloc(&pinned, SIZE_MAX, ACL_MEM_MALLOC_HUGE_ONLY), RT_MEMORY_ALLOCATION);
  GIVES(aclrtFree(nullptr), INVALID_PARAM);
}

TEST(a_kernel_has_whole_data_blocks_of_a_region_until_it_is_freed) {
  const Device device;
  uint8_t* memory = device_bytes(40);
  read_on_device(memory, 64);
  read_on_device(memory, 96);
  EXPECT_AT(kKernelCopyLine, BUFFER_OVERRUN, region_name().c_str());
  GIVES(aclrtFree(memory + 32), RT_PARAM_INVALID);
  EXPECT_HERE(BAD_ARGUMENT, "at byte 32");
  aclError (*const release)(void*) = aclrtFree;
  OK(release(memory));
  read_on_device(memory, 32);
  EXPECT_AT(kKernelCopyLine, USE_AFTER_FREE, region_name().c_str());
  GIVES(aclrtMemset(memory, 8, 0, 8), RT_PARAM_INVALID);
  EXPECT_HERE(USE_AFTER_FREE, region_name().c_str());
  GIVES(aclrtFree(memory), RT_PARAM_INVALID);
  EXPECT_HERE(USE_AFTER_FREE, "has been freed already");
}

TEST(a_call_keeps_its_line_when_an_argument_makes_another) {
  const Device device;
  uint8_t* memory = nullptr;
  GIVES(aclrtMemset(memory = device_bytes(8), 9, 0, 9), RT_PARAM_INVALID);
  EXPECT_HERE(BUFFER_OVERRUN, "needs 9 bytes");
  OK(aclrtFree(memory));
}

TEST(a_kernel_prints_after_its_block_number_and_the_host_as_ever) {
  expect_from_blocks(
      2, "[AIV Block 0/2] 0 1.500000 -2.000000\n[AIV Block 1/2] 1 1.500000 -2.000000\n",
      [] { AscendC::printf("%d %f %f\n", GetBlockIdx(), half(1.5), bfloat16_t(-2)); });
  expect_from_blocks(1, "[AIV Block 0/1] 4294967296 ffffffffffffffff 1 a%b 100%", [] {
    PRINTF("%d %x %u %s 100%%", int64_t{1} << 32, int8_t{-1}, true, "a%b");
  });
  expect_from_blocks(1, "0.50 plain\n", [] { printf("%.2f", half(0.5)), printf(" plain\n"); });
  expect_output("  7 0.10000000000000001 2.5",
                [] { AscendC::printf("%3d %.17g %g", 7, 0.1, half(2.5)); });
}

TEST(what_a_device_would_print_wrongly_is_a_warning) {
  expect_from_blocks(1, "[AIV Block 0/1] 1.50", [] { PRINTF("%.2f", 1.5F); });
  EXPECT_HERE(TOLERATED_LIMIT, "has no %.2f");
  expect_from_blocks(1, "[AIV Block 0/1] 5", [] { PRINTF("%s", 5); });
  EXPECT_HERE(TOLERATED_LIMIT, "%s is given an integer");
  expect_from_blocks(1, "[AIV Block 0/1] 1 ", [] { PRINTF("%d %d!", 1); });
  EXPECT_HERE(TOLERATED_LIMIT, "no argument for %d");
  expect_from_blocks(1, "[AIV Block 0/1] a", [] { PRINTF("%n", "a"); });
  EXPECT_HERE(TOLERATED_LIMIT, "has no %n");
}

TEST(dumps_have_the_format_of_a_device) {
  expect_from_blocks(
      1,
      "[AIV Block 0] DumpTensor: desc=5, addr=0x40, data_type=int8, position=UB, dump_size=33\n"
      "[-3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, "
      "22, 23, 24, 25, 26, 27, \n28, 29]\n",
      [] { DumpTensor(counting_from<int8_t>(-3, 64), 5, 33); });
  expect_from_blocks(
      1,
      "[AIV Block 0] DumpTensor: desc=1, addr=0x60, data_type=float16, position=UB, dump_size=2\n"
      "[16.500000, 17.500000]\n",
      [] { DumpAccChkPoint(counting_from<half>(0.5, 32), 1, 16, 2); });
  const uint32_t shape[] = {2, 2, 2};
  expect_from_blocks(
      1,
      "[AIV Block 0] DumpTensor: desc=0, addr=0x40, data_type=uint32, position=UB, dump_size=5\n"
      "shape is [2, 2, 2], dumpSize is 5, data is not "
      "enough.\n[[[0,1],\n[2,3]],\n[[4,-],\n[-,-]]]\n",
      [&] { DumpTensor(counting_from(0U, 8), 0, 5, ShapeInfo(3, shape)); });
  expect_from_blocks(
      1,
      "[AIV Block 0] DumpTensor: desc=0, addr=0x40, data_type=uint32, position=UB, dump_size=5\n"
      "shape is [2, 2], dumpSize is 5, dumpSize is greater than shapeSize.\n[[0,1],\n[2,3]]\n",
      [&] { DumpTensor(counting_from(0U, 8), 0, 5, ShapeInfo(2, shape)); });
}

TEST(a_dump_is_bounded_and_aligned_and_waits_for_every_pipe) {
  expect_from_blocks(1, "", [] { DumpTensor(counting_from(0, 8), 0, 9); });
  EXPECT_HERE(BUFFER_OVERRUN, "needs 36 bytes");
  expect_from_blocks(1, "", [] { DumpAccChkPoint(counting_from(0, 8), 0, 1, 1); });
  EXPECT_HERE(MISALIGNED, "DumpAccChkPoint");
  expect_output(
      "[AIV Block 0] DumpTensor: desc=2, addr=0x0, data_type=float32, position=UB, "
      "dump_size=2\n[3.000000, nan]\n",
      [] {
        static const float row[8] = {3, __builtin_nanf("")};
        asc_copy_gm2ub(static_cast<float*>(ub(0)), row, 32);
        asc_dump(static_cast<float*>(ub(0)), 2, 2);
        asc_copy_gm2ub_sync(static_cast<float*>(ub(0)), row, 32);
      });
}

TEST(a_tensor_prints_a_line_for_each_block_and_writes_its_bytes) {
  const auto values = counting_from(-1, 10);
  expect_output("0000: -1 0 1 2 3 4 5 6\n0008: 7 8\n", [&] { values.Print(); });
  expect_output("ABC", [] { assert_int_equal(counting_from('A', 3).ToFile("/dev/stdout"), 0); });
  assert_int_equal(values.ToFile(std::string("no such folder/values")), -1);
}

TEST(marks_have_ids_of_twelve_bits_and_a_watch_is_unsupported) {
  MetricsProfStart();
  MarkStamp<PIPE_V, 4095>();
  asc_mark_stamp<PIPE_MTE2>(4096);
  EXPECT_HERE(BAD_ARGUMENT, "the id is 4096");
  MetricsProfStop();
  CheckLocalMemoryIA({});
  CheckLocalMemoryIA({0, 0, 1, false, false, false, true, false, false, true});
  EXPECT_HERE(UNSUPPORTED, "a watch");
}
