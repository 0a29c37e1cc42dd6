// The 1976 standard atmosphere, at ten metres to the world metre.
#pragma once

namespace volley::kernels {

inline constexpr float sea_level_density = 1.225F;  ///< kg/m^3.
/// Gravity is constant up to this height, and falls with the inverse square above it.
inline constexpr float gravity_knee = 37200;

/// Density as a share of sea level's, as a line through the middle of each layer. The last layer, from
/// 86 km up, is empty.
struct AirTable {
  static constexpr int layers = 861;
  static constexpr float layer_height = 10;
  float density[layers];
  float slope[layers];
};

const AirTable& standard_air();

/// The share of sea level's density at a height above sea level, in wm.
float relative_density(float height);

}  // namespace volley::kernels
