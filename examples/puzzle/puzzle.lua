-- The Bell Garden, a puzzle for two. The gate is open only while someone stands on a plate. Whoever is on the inner
-- plate can read the tune, and the bells sound only for somebody else.

local BELLS = { "red", "gold", "blue" }
local COLORS = { red = "#e04838", gold = "#f4c030", blue = "#3880e8" }

-- Defaults. Once the room has been saved, what was saved takes their place.
state = { tune = {}, rung = 0, lit = false, open = false }

local function players_on(plate)
  local players = {}
  for _, thing in ipairs(world.inside(plate)) do
    if world.kind(thing) == "player" then table.insert(players, thing) end
  end
  return players
end

-- Makes the gate and everyone's text agree with the state, and with who stands where.
local function refresh()
  local readers = players_on("inner-plate")
  local open = state.lit or #readers > 0 or #players_on("outer-plate") > 0
  if open ~= state.open then
    state.open = open
    world.move("gate", { 0, open and -1.1 or 1, 0 }, { seconds = 0.4 })
    show.sound(open and "whoosh" or "thud", "gate")
  end

  for _, who in ipairs(room.players()) do show.text("tune", nil, { to = who }) end
  if state.lit then
    show.text("goal", ("The beacon is lit. Best time: %.1f s"):format(state.best))
  elseif #readers > 0 then
    show.text("goal", ("Ring the tune that your friend can read: %d of %d"):format(state.rung, #state.tune))
    for _, who in ipairs(readers) do
      show.text("tune", "Only you can read this: " .. table.concat(state.tune, ", "), { to = who })
    end
  else
    show.text("goal", "Light the beacon. It takes two: try the brass plates.")
  end
end

local function new_round()
  state.tune, state.rung, state.lit, state.began = {}, 0, false, nil
  for i, bell in ipairs(BELLS) do table.insert(state.tune, math.random(i), bell) end
  world.move("tower", { 0, -1.2, -11 }, { seconds = 1 })
  room.set_flag("lit", false)
  show.button("again", nil)
  timer.cancel("glow")
  refresh()
end

local function win()
  state.lit = true
  state.best = math.min(state.best or math.huge, room.time() - (state.began or room.time()))
  world.move("tower", { 0, 1.7, -11 }, { seconds = 2 })
  room.set_flag("lit")
  for _, who in ipairs(room.players()) do traveler.award(who, "Bell Keeper") end
  show.sound("fanfare", "beacon")
  show.effect("confetti", "beacon")
  show.button("again", "Play again")
  timer.every("glow", 1)
end

-- Runs once in a room's life. What it makes is saved with the room.
function on.spawn()
  for _, bell in ipairs(BELLS) do
    local post, points = world.position(bell), {}
    for i = 1, 10 do
      local x, z = math.cos(i * math.pi / 5), math.sin(i * math.pi / 5)
      for _, ring in ipairs({ { 0.42, 0 }, { 0.3, 0.5 }, { 0.12, 0.68 } }) do
        table.insert(points, { x * ring[1], ring[2], z * ring[1] })
      end
    end
    world.spawn({ hull = points, position = { post[1], 1.1, post[3] }, material = "plaster", color = COLORS[bell] })
  end

  for i = 0, 12 do
    local angle, height = i * math.pi / 12, 5 + math.random() * 3
    local position = { 14 * math.cos(angle), height / 2, -4 - 15 * math.sin(angle) }
    world.spawn({ box = { height * 0.14, height, height * 0.14 }, position = position, prop = "tree" })
  end
  new_round()
end

function on.sensor(_, thing, entered)
  if entered and world.kind(thing) == "player" then
    state.began = state.began or room.time()
    show.effect("ring", thing)
  end
  refresh()
end

function on.interact(who, bell)
  if not COLORS[bell] or state.lit then return end
  local reader = players_on("inner-plate")[1]
  if not reader or reader == who then return "The bell is mute until a friend stands on the inner plate." end

  if bell == state.tune[state.rung + 1] then
    state.rung = state.rung + 1
    show.sound("chime", bell)
    show.effect("sparkle", bell)
    if state.rung == #state.tune then win() end
  else
    state.rung = 0
    show.sound("buzz", bell)
    show.notice("That is not the tune. Begin again.")
  end
  refresh()
end

function on.timer()
  show.effect("sparkle", "beacon")
end

function on.press()
  for _, who in ipairs(room.players()) do world.respawn(who) end
  new_round()
end
