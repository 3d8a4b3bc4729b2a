local ascref = require("ascref")
local core = ascref.core("chip=a2")

local runs = {}
for run = 1, 2 do
  local scores, indices = core:buffer("float", 32), core:buffer("uint32_t", 32)
  for i = 0, 31 do
    local index = 32 * (run - 1) + i
    scores.data[i], indices.data[i] = index * 37 % 64, index
  end
  runs[run] = core:buffer("ascref_pair_f32", 32)
  core:sort(runs[run], scores, indices)
end
core:barrier()

local merged = core:buffer("ascref_pair_f32", 64)
core:merge(merged, runs)
core:barrier()
for i = 0, 2 do print(merged.data[i].score, merged.data[i].index) end

local too_small = core:buffer("ascref_pair_f32", 32)
local _, diagnostic = pcall(function() core:merge(too_small, runs) end)
print(diagnostic)
