// The fuzzy-path header alone, with no library: prints a corkscrewing lob as CSV.
#include <cstdio>

#include <volley/fuzzy_path.hpp>

int main() {
  const volley::FuzzyPath path = volley::bezier_path({0, 0, 0}, {300, 400, 20}, /*muzzle_angle=*/30);
  const volley::Wobble wobble{.shape = volley::WobbleShape::helix, .amplitude = 8, .wavelength = 120};

  constexpr int steps = 20;
  std::puts("t,x,y,z");
  for (int step = 0; step <= steps; ++step) {
    const float t = static_cast<float>(step) / steps;
    const volley::Vec3 point = volley::fuzzy_point(path, wobble, t);
    std::printf("%g,%g,%g,%g\n", t, point.x, point.y, point.z);
  }
}
