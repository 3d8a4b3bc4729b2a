// A call of the host runtime, which has the vendor's error code beside its findings.
#pragma once

#define ASCREF_ACL_WITHOUT_LINES
#include "acl/acl.h"
#include "core/call.h"

namespace ascref {

class AclCall {
 public:
  explicit AclCall(Call& on) : call(on) {}

  bool failed() const { return code != ACL_SUCCESS; }

  // An answer that a correct program may get and act on, so it is no finding.
  void decline(aclError why, const std::string& text) {
    if (failed()) return;
    code = why;
    message = format("%s: %s", call.site.call, text.c_str());
  }

  // A mistake. The call fails as on a device, whatever severity the rule has.
  Finding fail(aclError why, Breach breach, const std::string& text) {
    decline(why, text);
    return call.report(breach, "%s", text.c_str());
  }

  // Each of these fails if it must, and returns whether the call passed.
  bool is_given(const void* pointer, const char* name) {
    if (pointer != nullptr) return true;
    fail(ACL_ERROR_INVALID_PARAM, ASCREF_RULE_NULL_OPERAND, format("%s is null", name))
        .operand(name);
    return false;
  }
  bool in_range(const char* name, int64_t value, int64_t least, int64_t most, aclError why) {
    if (call.in_range(name, value, least, most)) return true;
    decline(why, format("%s cannot be %" PRId64, name, value));
    return false;
  }
  bool is_supported(bool supported, const std::string& what) {
    if (supported) return true;
    call.report_unsupported(what);
    decline(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "ascref does not implement " + what);
    return false;
  }

  Call& call;
  aclError code = ACL_SUCCESS;
  std::string message;
};

}  // namespace ascref
