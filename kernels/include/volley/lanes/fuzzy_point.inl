// One point of a fuzzy path.

/// Every base is a quadratic Bezier: a line and a drag-free arc are special cases of one.
template <class T>
struct FuzzyCurve {
  Vector<T> from;
  Vector<T> control;
  Vector<T> to;
  T phase{};  ///< In whole turns.
};

/// The level direction of travel. A shot with none counts as heading north.
template <class T>
VOLLEY_LANE Vector<T> level_forward(const Vector<T>& chord) {
  const T zero(0.0F);
  const Vector<T> flat{chord.x, chord.y, zero};
  return choose(dot(flat, flat) > T(1e-12F), unit(flat), Vector<T>{zero, T(1.0F), zero});
}

/// The wobble's amplitude at `t` for a shot of straight length `span`. Exactly zero at both ends.
template <class T>
VOLLEY_LANE T fuzzy_envelope(const Wobble& wobble, const T& span, const T& t) {
  const T one(1.0F);
  const T left = one - t;
  const float full_span = wobble.short_range * wobble.amplitude;
  T size = T(wobble.amplitude) * lesser(one, sin_turns(lesser(t, left) * T(0.5F)) / T(wobble.cutoff));
  if (full_span > 0.0F) size = size * lesser(one, span / T(full_span));
  if (wobble.start_falloff > 0.0F) size = size * lesser(one, t / T(wobble.start_falloff));
  if (wobble.end_falloff > 0.0F) size = size * lesser(one, left / T(wobble.end_falloff));
  return size;
}

/// The path at `t`, from 0 to 1. It is exactly `from` at 0 and exactly `to` at 1.
template <class T>
VOLLEY_LANE Vector<T> fuzzy_point(const FuzzyCurve<T>& curve, const Wobble& wobble, const T& t) {
  const T zero(0.0F);
  const T left = T(1.0F) - t;
  const Vector<T> base =
      curve.from * (left * left) + curve.control * (T(2.0F) * left * t) + curve.to * (t * t);
  if (wobble.shape == WobbleShape::none) return base;

  // Every base lies in one upright plane, so the level normal never changes.
  const Vector<T> chord = curve.to - curve.from;
  const Vector<T> forward = level_forward(chord);
  const Vector<T> normal{forward.y, zero - forward.x, zero};
  // The tangent of a near-vertical lob reverses at the top. Leaning it forward makes that a smooth turn.
  const Vector<T> first = curve.control - curve.from;
  const Vector<T> last = curve.to - curve.control;
  const T bend = greater(first.z - last.z, last.z - first.z);
  const T lean = greater(zero, bend * T(0.125F) - dot(chord, forward) * T(0.5F));
  const Vector<T> binormal = cross(normal, unit(first * left + last * t + forward * lean));

  const T span = length(chord);
  const T turns = t * span / T(wobble.wavelength) + curve.phase;
  const T size = (fuzzy_envelope)(wobble, span, t);  // Bracketed, to take this namespace's own.
  if (wobble.shape == WobbleShape::helix) {
    return base + (normal * sin_turns(turns) + binormal * cos_turns(turns)) * size;
  }
  const float roll = wobble.plane / 360.0F;
  const Vector<T> side = normal * T(::volley::cos_turns(roll)) + binormal * T(::volley::sin_turns(roll));
  return base + side * (sin_turns(turns) * size);
}
