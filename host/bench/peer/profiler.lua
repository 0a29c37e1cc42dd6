-- Reports Spring's own timings at each mark. Only unsynced Lua may read them.
local start, total = Spring.GetTimer(), Spring.GetProfilerTimeRecord

function RecvFromSynced(message)
  if message == "quit" then return Spring.SendCommands("quitforce") end
  local garbage = total("Lua::CollectGarbage::Synced") + total("Lua::CollectGarbage::Unsynced")
  local lua = total("Lua::Callins::Synced") + garbage
  Spring.Echo(string.format("PEER mark %f %f %f", Spring.DiffTimers(Spring.GetTimer(), start, true), total("Sim"), lua))
end
