-- A small binding of ascref for LuaJIT: a core, its buffers, the two sort instructions and diagnostics.
local ffi = require("ffi")

local function installed(variable)
  local pipe = assert(io.popen("pkg-config --variable=" .. variable .. " ascref"))
  local value = pipe:read("*l")
  pipe:close()
  return value or error("pkg-config does not find ascref")
end

local declarations = assert(io.open(installed("declarations")))
ffi.cdef(declarations:read("*a"))
declarations:close()
local C = ffi.load(installed("libdir") .. "/libascref.so.1")

-- A core borrows the strings of a call, so they must outlive it.
local kept = {}
local function lasting(text)
  kept[text] = text
  return text
end

-- A struct that starts with its own size.
local function sized(name, fields)
  fields.struct_size = ffi.sizeof(name)
  return ffi.new(name, fields)
end

-- The FFI would cut a fraction off in silence.
local function whole(name, value)
  assert(type(value) == "number" and value % 1 == 0 and math.abs(value) < 2 ^ 53, name .. " must be an integer")
  return value
end

local function take_diagnostics(handle)
  local found = {}
  for i = 1, tonumber(C.ascref_diagnostic_count(handle)) do
    local diagnostic = C.ascref_diagnostic_get(handle, i - 1)
    found[i] = {
      rule = ffi.string(C.ascref_rule_describe(diagnostic.rule).name),
      is_error = diagnostic.severity == C.ASCREF_SEVERITY_ERROR,
      file = ffi.string(diagnostic.file),
      line = diagnostic.line,
      message = ffi.string(diagnostic.message),
      help = ffi.string(diagnostic.help),
    }
  end
  C.ascref_diagnostic_clear(handle)
  return found
end

local Diagnostic = {}
function Diagnostic:__tostring()
  return ("%s:%d: %s [%s]"):format(self.file, self.line, self.message, self.rule)
end

-- Makes a call for the line that called a method of Core. It raises an error, and prints a warning.
local function call(core, name, entry, ...)
  local caller = debug.getinfo(3, "Sl")
  local site = sized("ascref_call", {
    dialect = C.ASCREF_DIALECT_C,
    line = caller.currentline,
    file = lasting(caller.short_src),
    name = lasting(name),
  })
  local status = entry(core.handle, site, ...)
  for _, diagnostic in ipairs(take_diagnostics(core.handle)) do
    setmetatable(diagnostic, Diagnostic)
    if diagnostic.is_error then error(diagnostic) end
    io.stderr:write(tostring(diagnostic), "\n")
  end
  if status ~= C.ASCREF_OK then error(ffi.string(C.ascref_status_string(status))) end
end

local function operand(buffer)
  return ffi.new("ascref_operand", { address = buffer.data })
end

local Core = {}
Core.__index = Core

-- `count` elements of a C type in UB. The buffer keeps its core alive.
function Core:buffer(element, count)
  local made = ffi.new("ascref_buffer")
  call(self, "buffer", C.ascref_buffer_alloc, nil, whole("count", count) * ffi.sizeof(element), made)
  return { core = self, count = count, data = ffi.cast(element .. "*", made.address) }
end

-- Makes each 32 scores and indices a sorted run of records.
function Core:sort(records, scores, indices)
  call(self, "sort", C.ascref_pairs_bitsort, C.ASCREF_F32, operand(records), operand(scores), operand(indices),
    whole("the number of groups", scores.count / 32))
end

-- Merges 2 to 4 sorted buffers of records.
function Core:merge(records, queues)
  assert(#queues >= 2 and #queues <= 4, "a merge takes 2 to 4 queues")
  local merge = sized("ascref_merge", { type = C.ASCREF_F32, valid_bit = 2 ^ #queues - 1, ["repeat"] = 1 })
  merge.dst = operand(records)
  for i, queue in ipairs(queues) do
    merge.queues[i - 1] = operand(queue)
    merge.lengths[i - 1] = queue.count
  end
  call(self, "merge", C.ascref_pairs_mrgsort4, merge)
end

-- Waits for all work, so that Lua may read what it wrote.
function Core:barrier()
  call(self, "barrier", C.ascref_pipe_barrier, C.ASCREF_PIPE_ALL)
end

local function new_core(options)
  local handle, reason = ffi.new("ascref_core*[1]"), ffi.new("char[1024]")
  if C.ascref_core_create(options, handle, reason, ffi.sizeof(reason)) ~= C.ASCREF_OK then
    error(ffi.string(reason), 2)
  end
  return setmetatable({ handle = ffi.gc(handle[0], C.ascref_core_destroy) }, Core)
end

return { core = new_core }
