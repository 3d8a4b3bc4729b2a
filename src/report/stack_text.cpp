#include "report/stack_text.h"

#include "report/text.h"

namespace ascref {
namespace {

// A stack of one frame would only repeat the line above it.
std::string list_frames(const char* title, FrameList stack) {
  if (stack.depth < 2) return {};
  std::string text = format("  %s:\n", title);
  for (size_t i = 0; i < stack.depth; ++i) {
    const ascref_frame& frame = stack.frames[i];
    const std::string place = *frame.file != '\0'
                                  ? location(frame.file, frame.line)
                                  : printable(frame.binary) + format("+0x%" PRIx64, frame.offset);
    const std::string name = *frame.function != '\0' ? printable(frame.function) + " at " : "";
    text += format("    #%zu %s%s\n", i, name.c_str(), place.c_str());
  }
  return text;
}

// Frames further out may be a test framework's, which the user does not compile.
bool lacks_lines(FrameList stack) { return stack.depth >= 2 && *stack.frames[1].file == '\0'; }

}  // namespace

std::string stacks_as_text(FrameList stack, FrameList earlier) {
  std::string text =
      list_frames("call stack", stack) + list_frames("call stack of the earlier call", earlier);
  if (lacks_lines(stack) || lacks_lines(earlier))
    text +=
        "  note: compile with -g to see each caller's line, and the callers that were inlined\n";
  return text;
}

std::string stack_as_json(FrameList stack) {
  std::string text = "[";
  for (size_t i = 0; i < stack.depth; ++i) {
    const ascref_frame& frame = stack.frames[i];
    text +=
        format(R"(%s{"function":%s,"file":%s,"line":%u)", i != 0 ? "," : "",
               json_string(frame.function).c_str(), json_string(frame.file).c_str(), frame.line);
    if (*frame.file == '\0')
      text += ",\"binary\":" + json_string(frame.binary) +
              ",\"offset\":" + std::to_string(frame.offset);
    text += '}';
  }
  return text + ']';
}

}  // namespace ascref
