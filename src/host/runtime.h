// The process's one device, as host code sees it: its contexts, streams and events.
#pragma once

#include "host/acl_call.h"

namespace ascref {

void start_runtime(AclCall& acl, const char* config_path);
void end_runtime(AclCall& acl);

void set_device(AclCall& acl, int64_t id);
void reset_device(AclCall& acl, int64_t id, bool for_every_user);
void describe_device(AclCall& acl, int64_t id, aclrtDevAttr attribute, int64_t& value);

// Declines, with no finding, if the thread has none.
aclrtContext current_context(AclCall& acl);
void create_context(AclCall& acl, int64_t device, aclrtContext& context);
void destroy_context(AclCall& acl, aclrtContext context);
void choose_context(AclCall& acl, aclrtContext context);

void create_stream(AclCall& acl, uint32_t flags, aclrtStream& stream);
void destroy_stream(AclCall& acl, aclrtStream stream);

void create_event(AclCall& acl, uint32_t flags, aclrtEvent& event);
void destroy_event(AclCall& acl, aclrtEvent event);
void record_event(AclCall& acl, aclrtEvent event, bool is_recorded);
void time_events(AclCall& acl, aclrtEvent start, aclrtEvent end, float& milliseconds);

// Each of these fails the call if it must, and returns whether it passed.
bool has_context(AclCall& acl);
bool is_stream(AclCall& acl, aclrtStream stream);
bool is_event(AclCall& acl, aclrtEvent event);
bool is_timeout(AclCall& acl, int32_t timeout);

}  // namespace ascref
