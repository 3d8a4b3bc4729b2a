// The state behind vendor-named calls: each thread's current core, and what ASCREF_OPTIONS names.
#pragma once

#include "core/core.h"

namespace ascref {

// Creates a device and its outputs, or gives the reason why not.
ascref_status create_device(const char* options, std::unique_ptr<Device>& device,
                            std::string& refusal);

// Returns the reason for a refusal, or nothing.
std::string set_default_options(const char* options);

Core& current_core();

// The cores that this thread has chosen and that it owns. Either may be null.
std::array<Core*, 2> cores_of_this_thread();

// Returns the previous choice. Null means the library's own core for this thread.
Core* swap_current(Core* core);

// The core is about to be destroyed.
void stop_being_current(const Core& core);

}  // namespace ascref
