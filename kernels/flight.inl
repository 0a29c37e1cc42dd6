// One tick of flight, written once for a float and for a pack of SIMD lanes. It has no branch that
// depends on a lane's values. `L` supplies the lane type, with its loads, stores and gathers.

/// One projectile, or one pack of them, held in registers for the whole tick.
template <class T>
struct Flying {
  Vector<T> position;
  Vector<T> aim;
  Vector<T> aim_velocity;
  Vector<T> extra;
  Vector<T> memory;
  T step;  ///< Sub-steps since launch.
  T authority;
  T pulse_step;
  T least_ahead;  ///< Its law takes over from pursuit at this cosine of the angle to the target.
  // The surroundings are looked up once a tick. Density follows a line through the tick.
  T gravity;
  T density;
  T density_slope;
  T density_height;
};

template <class L>
VOLLEY_LANE Vector<typename L::Lane> load3(const Triple& column, Slot slot) {
  return {L::load(column.x + slot), L::load(column.y + slot), L::load(column.z + slot)};
}

template <class L>
VOLLEY_LANE void store3(const Triple& column, Slot slot, const Vector<typename L::Lane>& value) {
  L::store(column.x + slot, value.x);
  L::store(column.y + slot, value.y);
  L::store(column.z + slot, value.z);
}

template <Motion M, class L, class T>
VOLLEY_LANE void load_flying(Flying<T>& s, const Columns& c, const Profile& p, const AirTable& air,
                             Slot slot) {
  s.position = load3<L>(c.position, slot);
  s.step = L::load(c.age + slot) * T(float{sub_steps});
  if constexpr (is_guided(M)) {
    s.aim = load3<L>(c.aim, slot);
    s.aim_velocity = load3<L>(c.aim_velocity, slot);
    s.authority = L::load(c.authority + slot);
  }
  if constexpr (is_homing(M)) s.pulse_step = L::load(c.pulse_step + slot);
  s.least_ahead = T(float{widest_lead});
  if (is_homing(M) && p.lined_up > widest_lead) {
    // The faster the target, the further ahead of it the nose may have to point.
    const Vector<T> velocity = load3<L>(c.velocity, slot);
    const T pace = root(dot(s.aim_velocity, s.aim_velocity) / greater(dot(velocity, velocity), T(1.0F)));
    s.least_ahead = greater(s.least_ahead, T(p.lined_up) - pace * T(0.8F));
  }
  if constexpr (M == Motion::diver || M == Motion::augmented || M == Motion::line_of_sight) {
    s.extra = load3<L>(c.extra, slot);
  }
  if constexpr (M == Motion::line_of_sight) s.memory = load3<L>(c.memory, slot);

  const T midway = s.position.z - T(p.sea_level) + L::load(c.velocity.z + slot) * T(0.5F * p.dt);
  const T layer =
      L::whole(bounded(midway * T(1.0F / AirTable::layer_height), T(0.0F), T(AirTable::layers - 1.0F)));
  s.density = L::gather(air.density, layer) * T(p.air);
  s.density_slope = L::gather(air.slope, layer) * T(p.air);
  s.density_height =
      layer * T(float{AirTable::layer_height}) + T(0.5F * AirTable::layer_height + p.sea_level);
  const T fade = T(float{gravity_knee}) / greater(midway, T(float{gravity_knee}));
  s.gravity = T(p.gravity) * fade * fade;
}

/// The share of the sub-step around `step` that lies before `end`. Weighting thrust by it gives each burn
/// its exact impulse, wherever its ends fall.
template <class T>
VOLLEY_LANE T share_before(const T& end, const T& step) {
  return bounded(end - step + T(0.5F), T(0.0F), T(1.0F));
}

template <Motion M, class T>
VOLLEY_LANE T motor(const Flying<T>& s, const Profile& p) {
  const T burns = T(p.boost_thrust - p.sustain_thrust) * share_before(T(p.boost_end_step), s.step) +
                  T(p.sustain_thrust) * share_before(T(p.sustain_end_step), s.step);
  if constexpr (is_homing(M)) {
    const T lit = share_before(s.pulse_step + T(p.pulse_steps), s.step) - share_before(s.pulse_step, s.step);
    return burns + T(p.pulse_thrust) * lit;
  } else {
    return burns;
  }
}

/// A damped pull onto the line from launcher to target, plus what it takes to swing with that line.
template <class T>
VOLLEY_LANE Vector<T> ride_the_line(Flying<T>& s, const Profile& p, const Vector<T>& velocity) {
  constexpr float smoothing_time = 0.05F;
  const Vector<T> line = s.aim - s.extra;
  const T per_length = T(1.0F) / greater(length(line), T(1e-3F));
  const Vector<T> axis = line * per_length;
  const Vector<T> out = s.position - s.extra;
  const T along = dot(out, axis);
  const Vector<T> swing = across(s.aim_velocity, axis) * per_length;
  const float blend = ::volley::lesser(1.0F, p.dt / (sub_steps * smoothing_time));
  s.memory = s.memory + (out - axis * along - s.memory) * T(blend);
  const T outward = dot(velocity, axis);
  const Vector<T> drift = velocity - axis * outward - swing * along;
  return swing * (T(2.0F) * outward) - s.memory * T(p.gain * p.gain) - drift * T(2.0F * p.gain);
}

/// The acceleration that the homing law asks for.
template <Motion M, class T>
VOLLEY_LANE Vector<T> homing_demand(Flying<T>& s, const Profile& p, const Vector<T>& velocity,
                                    const Vector<T>& nose, const T& speed) {
  const Vector<T> offset = s.aim - s.position;
  const T range = greater(length(offset), T(1e-3F));
  const T per_range = T(1.0F) / range;
  const Vector<T> sight = offset * per_range;
  const T ahead = dot(sight, nose);
  const Vector<T> pursue = sight * (T(p.gain) * speed * (T(2.0F) - ahead));
  if constexpr (M == Motion::pursuit || M == Motion::cruise) {
    return pursue;
  } else {
    const Vector<T> relative = s.aim_velocity - velocity;
    const T closing = T(0.0F) - dot(relative, sight);
    Vector<T> demand;
    if constexpr (M == Motion::line_of_sight) {
      demand = ride_the_line(s, p, velocity);
    } else {
      // V across the sight line, over the range, is that line's turn rate. Times tgo, it is R + V tgo across
      // the line. So the proportional and predictive laws both come to this.
      demand = (relative + sight * closing) * (T(p.gain) * (closing * per_range));
    }
    if constexpr (M == Motion::augmented) {
      const Vector<T> felt{s.extra.x, s.extra.y, s.extra.z + s.gravity};
      demand = demand + across(felt, sight) * T(0.5F * p.gain);
    }
    if constexpr (M == Motion::diver) demand = demand + s.extra;
    // The laws assume a target that is ahead and getting nearer. Until it is, turn toward it.
    return choose(lesser(closing, ahead - s.least_ahead) > T(0.0F), demand, pursue);
  }
}

template <Motion M, class T>
VOLLEY_LANE Vector<T> accelerate(Flying<T>& s, const Profile& p, const Vector<T>& velocity) {
  const T density = greater(s.density + s.density_slope * (s.position.z - s.density_height), T(0.0F));
  const T speed = length(velocity);
  const T braking = T(p.drag) * density * speed;
  Vector<T> total;
  if constexpr (M == Motion::arc) {
    total = velocity * (T(0.0F) - braking);
  } else if constexpr (M == Motion::powered_arc) {
    total = velocity * (motor<M>(s, p) / greater(speed, T(1e-3F)) - braking);
  } else {
    const Vector<T> nose = velocity * (T(1.0F) / greater(speed, T(1e-3F)));
    Vector<T> demand = homing_demand<M>(s, p, velocity, nose, speed);
    demand.z = demand.z + s.gravity * T(p.lift);
    const Vector<T> sideways = across(demand, nose);
    const T wanted = greater(length(sideways), T(1e-6F));
    const T grip = bounded(density * T(p.steer_per_density), T(p.steer_floor), T(1.0F));
    const T given = lesser(wanted, T(p.steer_limit) * grip * s.authority);
    T forward;
    if constexpr (M == Motion::cruise) {
      // Its engine makes up for drag and for climbing, while it has air to breathe.
      forward = (T(p.cruise_speed) - speed + s.gravity * nose.z) * grip;
    } else {
      forward = motor<M>(s, p) - braking * speed - T(p.turn_drag) * given;
    }
    total = sideways * (given / wanted) + nose * forward;
  }
  total.z = total.z - s.gravity;
  return total;
}

/// Velocity-Verlet. Forces that depend on velocity are taken at its first-order prediction, which keeps
/// the method second order with one evaluation for each sub-step.
template <Motion M, class L>
VOLLEY_LANE void fly_forces(const Columns& c, const Profile& p, const AirTable& air, Slot slot) {
  using T = typename L::Lane;
  Flying<T> s;
  load_flying<M, L>(s, c, p, air, slot);
  Vector<T> velocity = load3<L>(c.velocity, slot);
  Vector<T> acceleration = load3<L>(c.acceleration, slot);
  store3<L>(c.previous, slot, s.position);
  const T h(p.dt / sub_steps);
  const T half(0.5F * p.dt / sub_steps);
  for (int i = 0; i < sub_steps; ++i) {
    const Vector<T> kick = acceleration * half;
    velocity = velocity + kick;
    s.position = s.position + velocity * h;
    s.step = s.step + T(1.0F);
    if constexpr (is_guided(M)) s.aim = s.aim + s.aim_velocity * h;
    acceleration = accelerate<M>(s, p, velocity + kick);
    velocity = velocity + acceleration * half;
  }
  store3<L>(c.position, slot, s.position);
  store3<L>(c.velocity, slot, velocity);
  store3<L>(c.acceleration, slot, acceleration);
  L::store(c.age + slot, s.step * T(1.0F / sub_steps));
  if constexpr (is_guided(M)) store3<L>(c.aim, slot, s.aim);
  if constexpr (M == Motion::line_of_sight) store3<L>(c.memory, slot, s.memory);
}

template <class L>
VOLLEY_LANE void fly_path(const Columns& c, const Profile& p, Slot slot) {
  using T = typename L::Lane;
  const FuzzyCurve<T> curve{load3<L>(c.extra, slot), load3<L>(c.aim_velocity, slot), load3<L>(c.aim, slot),
                            L::load(c.memory.y + slot)};
  const T age = L::load(c.age + slot) + T(1.0F);
  const Vector<T> before = load3<L>(c.position, slot);
  const T ticks = L::load(c.memory.x + slot);
  Vector<T> after = (fuzzy_point)(curve, p.wobble, lesser(age / ticks, T(1.0F)));
  after.z = greater(after.z, lesser(T(p.lowest_surface), curve.to.z));
  if (p.wobble.shape != WobbleShape::none) {
    const Vector<T> bend = curve.from - curve.control * T(2.0F) + curve.to;
    store3<L>(c.acceleration, slot, bend * (T(2.0F / (p.dt * p.dt)) / (ticks * ticks)));
  }
  store3<L>(c.previous, slot, before);
  store3<L>(c.position, slot, after);
  store3<L>(c.velocity, slot, (after - before) * T(1.0F / p.dt));
  L::store(c.age + slot, age);
}

template <Motion M, class L>
VOLLEY_LANE void fly_run(const Columns& c, const Profile& p, const AirTable& air, Slot begin, Slot end) {
  for (Slot slot = begin; slot < end; slot += L::width) {
    if constexpr (M == Motion::path) {
      fly_path<L>(c, p, slot);
    } else {
      fly_forces<M, L>(c, p, air, slot);
    }
  }
}

/// Flies slots of one block. Free slots among them fly too, which is cheaper than masking them out.
template <class L>
VOLLEY_LANE void fly_slots(const Columns& c, const Profile& p, const AirTable& air, Slot begin, Slot end) {
  VOLLEY_FOR_MOTION(p.motion, M, (fly_run<M, L>(c, p, air, begin, end)));
}
