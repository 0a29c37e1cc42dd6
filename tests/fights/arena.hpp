// Sets one attacker against one target, at seeded places on four kinds of ground, and watches for nonsense.
#pragma once

#include <functional>
#include <random>
#include <string>
#include <vector>

#include "tests/support/battles.hpp"
#include "tests/support/scratch.hpp"

namespace volley::test {

enum class Land : std::uint8_t { flat, hilly, cliff, coastal };
inline constexpr std::array all_lands{Land::flat, Land::hilly, Land::cliff, Land::coastal};
const char* name_of(Land land);

/// The unit named "mark", which is shot at.
struct Mark {
  std::string type;
  Domain domain = Domain::ground;
  float speed = 0;   ///< When it moves.
  float height = 0;  ///< Above the ground.
};

/// Where one fight is staged.
struct Staging {
  Vec3 attacker;
  Vec3 mark;
  float heading = 0;  ///< From the attacker to the mark.
  bool far = false;
  bool moving = false;
};

struct Matchup {
  std::string name;
  Domain attacker = Domain::ground;
  Mark mark;
  float near = 0;
  float far = 0;
  /// An attacker that has had its mark in sight within this range for some seconds must have fired.
  float reach = 0;
  /// TOML for the blue attacker. A unit that shoots is named "it".
  std::function<std::string(const Staging&)> attacker_toml;
  /// Blue shoots at a raid on the mark, which is then its own.
  bool defends = false;
};

/// What was seen in the fights of one matchup on one kind of ground.
struct Findings {
  int fights = 0;
  int fights_with_shots = 0;
  int fights_with_hits = 0;
  std::vector<std::string> nonsense;  ///< Each with its scenario.
};

class Arena {
 public:
  explicit Arena(Land land);

  /// Fights a matchup still and moving, near and far, `rounds` times each.
  Findings fight(const Matchup& matchup, int rounds);

  [[nodiscard]] float land_height(const Vec3& at) const;
  [[nodiscard]] bool in_sight(const Vec3& from, const Vec3& to) const;

 private:
  float draw(float low, float high);
  [[nodiscard]] bool suits(Domain domain, const Vec3& at) const;
  Vec3 place_near(const Vec3& centre, float range, Domain domain);
  std::string stage(const Matchup& matchup, bool far, bool moving);

  Land land_;
  Scratch scratch_;
  Terrain terrain_;
  std::mt19937 random_;
};

}  // namespace volley::test
