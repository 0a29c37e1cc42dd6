// What a probe covers, and how urgent a projectile is to it, written once for a float and for a pack of SIMD
// lanes.

template <class T>
VOLLEY_LANE Vector<T> in_every_lane(const Vec3& a) {
  return {T(a.x), T(a.y), T(a.z)};
}

/// Within the probe's range, and within its sector or cone.
template <class T>
VOLLEY_LANE auto covers(const Probe& probe, const Vector<T>& point, float visibility, float cosine) {
  const Vector<T> offset = point - in_every_lane<T>(probe.position);
  const float range = probe.by_echo ? probe.range * visibility : probe.range;
  const auto in_range = T(range * range) >= dot(offset, offset);
  if (cosine <= -1 || lane_bits(in_range) == 0) return in_range;
  const Vector<T> bearing{offset.x, offset.y, probe.is_seeker ? offset.z : T(0.0F)};
  return both(in_range, dot(bearing, in_every_lane<T>(probe.facing)) >= T(cosine) * length(bearing));
}

/// Seconds until something that flies under power would reach the probe at its present closing speed.
template <class T>
VOLLEY_LANE T time_to_reach(const Probe& probe, const Vector<T>& position, const Vector<T>& velocity) {
  const Vector<T> offset = in_every_lane<T>(probe.position) - position;
  const T range_squared = dot(offset, offset);
  return range_squared / greater(dot(offset, velocity), T(1e-4F) * range_squared + T(1e-6F));
}

/// Seconds until something that falls reaches the sea.
template <class T>
VOLLEY_LANE T time_to_land(const Profile& p, const T& z, const T& rising) {
  const T height = greater(z - T(p.sea_level), T(0.0F));
  return (rising + root(rising * rising + T(2 * p.gravity) * height)) / T(p.gravity);
}

/// A time or a distance, in the steps that a search ranks it by.
template <class T>
VOLLEY_LANE T rank_steps(const T& amount) {
  return bounded(amount * T(256.0F), T(0.0F), T(2.6e8F));
}
