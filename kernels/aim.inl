// A homing shot's tests of its target, written once for a float and for a pack of SIMD lanes.

/// Whether a seeker that reaches so far sees something at that offset from its shot.
template <class T>
VOLLEY_LANE auto in_cone(const Profile& p, const Vector<T>& offset, const Vector<T>& velocity,
                         const T& reach) {
  const T range = length(offset);
  return both(reach >= range, dot(offset, velocity) >= T(p.cone_cosine) * range * length(velocity));
}

/// False once a projectile's numbers have run away.
template <class T>
VOLLEY_LANE auto is_sound(const Vector<T>& position, const Vector<T>& velocity) {
  return T(1e30F) > dot(position, position) + dot(velocity, velocity);
}

/// How a shot stands to the point that it steers for.
template <class T>
struct Chase {
  T range_squared;
  T closing_times_range;
};

template <class L>
VOLLEY_LANE Chase<typename L::Lane> chase_of(const Columns& c, Slot slot) {
  const auto offset = load3<L>(c.aim, slot) - load3<L>(c.position, slot);
  return {dot(offset, offset), dot(offset, load3<L>(c.velocity, slot) - load3<L>(c.aim_velocity, slot))};
}

template <class T>
VOLLEY_LANE auto pulse_is_due(const Profile& p, const Chase<T>& chase, const T& step, const T& pulse_step) {
  return both(both(pulse_step >= T(float{far_future}), step >= T(p.sustain_end_step)),
              T(p.pulse_before) * chase.closing_times_range >= chase.range_squared);
}
