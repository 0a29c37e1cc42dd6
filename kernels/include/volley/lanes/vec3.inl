// Three-vectors over any lane type: a float, a double or a pack of SIMD lanes.
// The files in this folder have no include guard. Each is read once for plain numbers, and once more
// inside the namespace of every instruction set that the simd back end is compiled for.

template <class T>
struct Vector {
  using Lane = T;
  T x{};
  T y{};
  T z{};
};

template <class T>
VOLLEY_LANE Vector<T> operator+(const Vector<T>& a, const Vector<T>& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class T>
VOLLEY_LANE Vector<T> operator-(const Vector<T>& a, const Vector<T>& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class T>
VOLLEY_LANE Vector<T> operator*(const Vector<T>& a, const typename Vector<T>::Lane& k) {
  return {a.x * k, a.y * k, a.z * k};
}

template <class T>
VOLLEY_LANE T dot(const Vector<T>& a, const Vector<T>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
VOLLEY_LANE Vector<T> cross(const Vector<T>& a, const Vector<T>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T>
VOLLEY_LANE T length(const Vector<T>& a) {
  return root(dot(a, a));
}

/// The unit vector along `a`, or zero when `a` is zero.
template <class T>
VOLLEY_LANE Vector<T> unit(const Vector<T>& a) {
  return a * (T(1.0F) / greater(length(a), T(1e-12F)));
}

/// The part of `a` at right angles to the unit vector `axis`.
template <class T>
VOLLEY_LANE Vector<T> across(const Vector<T>& a, const Vector<T>& axis) {
  return a - axis * dot(a, axis);
}

template <class Mask, class T>
VOLLEY_LANE Vector<T> choose(const Mask& when, const Vector<T>& yes, const Vector<T>& no) {
  return {choose(when, yes.x, no.x), choose(when, yes.y, no.y), choose(when, yes.z, no.z)};
}

/// `value` held between `low` and `high`. NaN gives `low`.
template <class T>
VOLLEY_LANE T bounded(const T& value, const T& low, const T& high) {
  return lesser(greater(value, low), high);
}
