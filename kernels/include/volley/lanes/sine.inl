// Sine and cosine from additions and multiplications alone, so that every back end gives the same bits.

/// The sine of an angle given in whole turns. The error is under 3e-7, and half turns give exactly zero.
template <class T>
VOLLEY_LANE T sin_turns(const T& turns) {
  // Adding and removing 1.5 * 2^23 rounds a float to the nearest whole number.
  const T rounder(12582912.0F);
  const T part = turns - ((turns + rounder) - rounder);
  const T folded = greater(lesser(part, T(0.5F) - part), T(-0.5F) - part);
  const T x = folded * T(6.28318531F);
  const T xx = x * x;
  const T tail = T(-1.98412698e-4F) + xx * (T(2.75573192e-6F) + xx * T(-2.47e-8F));
  return x + x * xx * (T(-1.66666667e-1F) + xx * (T(8.33333333e-3F) + xx * tail));
}

template <class T>
VOLLEY_LANE T cos_turns(const T& turns) {
  return sin_turns(turns + T(0.25F));
}
