/* The call stacks of a finding. Every build of the suites has line tables. */
#include <alloca.h>
#include <c_api/asc_simd.h>

#include "suite.h"

/* The empty statement keeps the call before it from becoming a jump. */
#define CALLED __attribute__((noinline)) static void
#define INLINED __attribute__((always_inline)) static inline void
#define AT(line, call)    \
  do {                    \
    (line) = __LINE__;    \
    call;                 \
    __asm__ volatile(""); \
  } while (0)

static uint8_t gm[1024];

static void expect_frame(const ascref_frame* frame, const char* function, uint32_t line) {
  assert_string_equal(frame->function, function);
  expect_text(frame->file, "stacks.c");
  assert_int_equal(frame->line, line);
}

static const char* text_of(const ascref_diagnostic* found, ascref_format format) {
  static char text[8192];
  ascref_diagnostic_format(found, format, text, sizeof text);
  return text;
}

static uint32_t lines[4];

CALLED innermost(void) { AT(lines[0], asc_sync_wait(PIPE_V, PIPE_S, EVENT_ID0)); }
INLINED inlined(void) { AT(lines[1], innermost()); }
CALLED outermost(void) { AT(lines[2], inlined()); }

TEST(an_error_has_each_caller_also_those_that_were_inlined) {
  AT(lines[3], outermost());
  const ascref_diagnostic* found =
      EXPECT(WAIT_WITHOUT_NOTIFY, "  call stack:\n    #0 innermost at ");
  assert_in_range(found->stack_depth, 4, 8);
  expect_frame(&found->stack[0], "innermost", lines[0]);
  expect_frame(&found->stack[1], "inlined", lines[1]);
  expect_frame(&found->stack[2], "outermost", lines[2]);
  expect_frame(&found->stack[3], __func__, lines[3]);
  assert_int_equal(found->earlier_stack_depth, 0);
  expect_text(text_of(found, ASCREF_FORMAT_JSON), "},{\"function\":\"inlined\",\"file\":\"");
}

static uint32_t copy_line;

CALLED copy_in(int64_t offset) { AT(copy_line, asc_copy_gm2ub(ub(offset), gm, 32)); }

/* The copies lie side by side, so the history would join them if it went by their line. */
CALLED copy_in_twice(void) {
  AT(lines[0], copy_in(0));
  AT(lines[1], copy_in(32));
}

static void expect_race_with(int64_t offset, const char* caller, uint32_t line) {
  asc_copy_ub2gm(gm + 512, ub(offset), 32);
  const ascref_diagnostic* found = EXPECT(MISSING_SYNC, "call stack of the earlier call:\n");
  assert_true(found->earlier_stack_depth >= 2);
  expect_frame(&found->earlier_stack[0], "copy_in", copy_line);
  expect_frame(&found->earlier_stack[1], caller, line);
}

TEST(a_race_shows_which_call_of_a_helper_came_earlier) {
  for (int round = 0; round < 3; ++round) { /* the later rounds find their stacks known */
    copy_in_twice();
    for (int64_t i = 0; i < 100; ++i)
      copy_in(1024 + i * (i + 1) * 16); /* the history is compacted */
    expect_race_with(0, "copy_in_twice", lines[0]);
    expect_race_with(32, "copy_in_twice", lines[1]);
    asc_sync();
  }
}

CALLED copy_in_below(size_t bytes) {
  volatile char* room = alloca(bytes);
  room[0] = 0;
  AT(lines[2], copy_in(0));
}

TEST(frames_may_change_their_size) {
  for (size_t i = 0; i < 200; ++i) {
    const size_t bytes = 1 + i * 7919 % 100 * 16;
    AT(lines[0], if (i % 3 == 0) copy_in_below(bytes));
    AT(lines[1], if (i % 3 != 0) copy_in_below(bytes + 1));
    asc_copy_ub2gm(gm + 512, ub(0), 32);
    const ascref_diagnostic* found = EXPECT(MISSING_SYNC, "");
    expect_frame(&found->earlier_stack[1], "copy_in_below", lines[2]);
    expect_frame(&found->earlier_stack[2], __func__, lines[i % 3 != 0]);
    asc_sync();
  }
}

/* The path to each leaf is another stack. */
CALLED recurse(int depth) { /* NOLINT(misc-no-recursion) */
  if (depth == 0) {
    asc_sync();
    copy_in(0);
  } else {
    AT(lines[0], recurse(depth - 1));
    AT(lines[1], recurse(depth - 1));
  }
  __asm__ volatile("");
}

TEST(past_the_room_for_stacks_an_earlier_call_has_only_its_line) {
  recurse(7);
  expect_race_with(0, "recurse", lines[0] - 2);
  recurse(14);
  asc_copy_ub2gm(gm + 512, ub(0), 32);
  const ascref_diagnostic* found = EXPECT(MISSING_SYNC, "");
  assert_int_equal(found->earlier_stack_depth, 1);
  expect_frame(&found->earlier_stack[0], "copy_in", copy_line);
  expect_frame(&found->stack[0], __func__, found->line);
  assert_true(found->stack_depth > 1);
}

CALLED copy_out(int64_t offset) { AT(copy_line, asc_copy_ub2gm_sync(gm + offset, ub(0), 32)); }

/* Each block waits, so all but the first run on a fiber. The last reads what another has written.
 */
static void store_and_peek(ascref_core* block, void* racer) {
  const int64_t index = asc_get_block_idx();
  ascref_block_barrier(block, NULL);
  AT(lines[0], copy_out(64 * index));
  AT(lines[1], copy_out(64 * index + 32));
  AT(lines[2], if (index == 3) asc_copy_gm2ub_sync(ub(0), gm + *(int64_t*)racer, 32));
}

TEST(a_race_between_blocks_has_both_stacks_and_they_end_with_the_kernel) {
  for (int64_t offset = 0; offset < 192; offset += 32) {
    ascref_launch(ascref_current_core(), NULL, 4, store_and_peek, &offset);
    const ascref_diagnostic* found = EXPECT(BLOCK_RACE, "");
    assert_int_equal(found->stack_depth, 1);
    expect_frame(&found->stack[0], "store_and_peek", lines[2]);
    assert_int_equal(found->earlier_stack_depth, 2);
    expect_frame(&found->earlier_stack[0], "copy_out", copy_line);
    expect_frame(&found->earlier_stack[1], "store_and_peek", lines[offset / 32 % 2]);
  }
}

CALLED raise_flag(void) { AT(lines[0], asc_sync_notify(PIPE_V, PIPE_S, EVENT_ID0)); }

TEST(a_flag_remembers_who_raised_it) {
  AT(lines[1], raise_flag());
  AT(lines[2], raise_flag());
  const ascref_diagnostic* found = EXPECT(DOUBLE_NOTIFY, "");
  expect_frame(&found->earlier_stack[1], __func__, lines[1]);
  expect_frame(&found->stack[1], __func__, lines[2]);
  ascref_kernel_end(ascref_current_core(), NULL);
  expect_frame(&EXPECT(NOTIFY_UNCONSUMED, "")->stack[1], __func__, lines[1]);
}

TEST(a_call_without_a_site_starts_with_its_caller) {
  AT(lines[0], ascref_pipe_barrier(ascref_current_core(), NULL, PIPE_S));
  expect_frame(&EXPECT(BAD_ARGUMENT, "")->stack[0], __func__, lines[0]);
}

TEST(a_call_from_an_interpreter_has_only_its_own_line) {
  char script[] = "script.lua";
  const ascref_call call = {.struct_size = sizeof call, .line = 7, .file = script};
  ascref_pipe_barrier(ascref_current_core(), &call, PIPE_S);
  script[0] = '?';
  const ascref_diagnostic* found = EXPECT(BAD_ARGUMENT, "");
  assert_int_equal(found->stack_depth, 1);
  assert_string_equal(found->stack[0].file, "script.lua");
  assert_null(strstr(text_of(found, ASCREF_FORMAT_TEXT), "call stack"));
}

TEST(the_option_turns_stacks_off) {
  use_core("stacks=off");
  copy_in_twice();
  asc_copy_ub2gm(gm + 512, ub(0), 32);
  const ascref_diagnostic* found = EXPECT(MISSING_SYNC, "");
  assert_int_equal(found->stack_depth + found->earlier_stack_depth, 0);
  expect_text(text_of(found, ASCREF_FORMAT_JSON), "\"stack\":[],\"earlier_stack\":[]}");
}
