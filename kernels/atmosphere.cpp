#include "kernels/atmosphere.hpp"

#include <algorithm>
#include <array>

#include "volley/vec3.hpp"

namespace volley::kernels {
namespace {

/// Kelvin at a geopotential height in metres, from the standard's lapse rates.
constexpr double temperature(double height) {
  constexpr std::array<double, 8> bases{0, 11000, 20000, 32000, 47000, 51000, 71000, 1e9};
  constexpr std::array<double, 7> lapse{-0.0065, 0, 0.001, 0.0028, 0, -0.0028, -0.002};
  double kelvin = 288.15;
  for (std::size_t i = 0; i < lapse.size() && height > bases[i]; ++i) {
    kelvin += lapse[i] * (std::min(height, bases[i + 1]) - bases[i]);
  }
  return kelvin;
}

constexpr double geopotential(double metres) { return metres * 6356766 / (6356766 + metres); }

/// Integrates the hydrostatic equation upward, which needs no exponential from the C library.
constexpr AirTable tabulate_air() {
  constexpr double kelvin_per_metre = 9.80665 * 0.0289644 / 8.31432;
  constexpr double half_layer = AirTable::layer_height * 10 / 2;
  AirTable table{};
  double pressure = 1;
  double metres = 0;
  const auto climb = [&] {
    const double low = geopotential(metres);
    const double high = geopotential(metres += half_layer);
    const double fall = kelvin_per_metre * (high - low) / temperature((low + high) / 2);
    pressure *= (2 - fall) / (2 + fall);
    return pressure * temperature(0) / temperature(high);
  };
  double bottom = 1;
  for (int layer = 0; layer + 1 < AirTable::layers; ++layer) {
    table.density[layer] = static_cast<float>(climb());
    const double top = climb();
    table.slope[layer] = static_cast<float>((top - bottom) / AirTable::layer_height);
    bottom = top;
  }
  return table;
}

constexpr AirTable air_table = tabulate_air();

}  // namespace

const AirTable& standard_air() { return air_table; }

float relative_density(float height) {
  const int layer = static_cast<int>(bounded(height / AirTable::layer_height, 0.0F, AirTable::layers - 1.0F));
  const float middle = (static_cast<float>(layer) + 0.5F) * AirTable::layer_height;
  return air_table.density[layer] + air_table.slope[layer] * (height - middle);
}

}  // namespace volley::kernels
