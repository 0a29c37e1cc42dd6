// The collide and sense stages' routine work on a block, a pack at a time. Whatever is not routine is left to
// the kernels that take one projectile, so a result is the same with these or without.

/// A bit for each of a block's words that passes.
std::uint64_t test_words(const std::uint32_t* words, const WordTest& test) {
  const hn::RebindToUnsigned<Tag> tag;
  std::uint64_t failed = 0;
  for (std::size_t lane = 0; lane < block_size; lane += vector_lanes) {
    const auto past_least =
        hn::Sub(hn::And(hn::LoadU(tag, words + lane), hn::Set(tag, test.mask)), hn::Set(tag, test.least));
    failed |= vector_bits(tag, hn::Gt(past_least, hn::Set(tag, test.most - test.least))) << lane;
  }
  return ~failed;
}

/// Refreshes the aim of each homing shot for which attend() would do nothing else. Returns a bit for each.
std::uint64_t refresh_aims(const Frame& frame, std::uint32_t block, Quarries& quarries) {
  using L = PackLanes;
  const Columns& c = frame.columns;
  const Profile& p = frame.profiles[c.blocks[block].profile];
  const Pack zero(0.0F);
  std::uint64_t refreshed = 0;
  for (std::uint32_t lane = 0; lane < c.blocks[block].used; lane += L::width) {
    const Slot slot = block * block_size + lane;
    const Vector<Pack> position = load3<L>(c.position, slot);
    const Vector<Pack> velocity = load3<L>(c.velocity, slot);
    const Vector<Pack> target = load3<L>(quarries.position.columns(), lane);
    const Pack age = L::load(c.age + slot);
    const Pack reach = L::load(quarries.reach + lane);
    const Chase<Pack> chase = chase_of<L>(c, slot);
    PackMask routine = both(reach >= zero, is_sound(position, velocity));
    routine = both(routine, both(Pack(p.life_ticks) > age, L::load(c.deadline + slot) > age));
    routine =
        both(routine, both(chase.closing_times_range > zero, Pack(p.give_up) >= L::load(c.stalled + slot)));
    routine =
        unless(routine, pulse_is_due(p, chase, age * Pack(float{sub_steps}), L::load(c.pulse_step + slot)));
    if (p.seeker != Seeker::none) routine = both(routine, in_cone(p, target - position, velocity, reach));

    store3<L>(c.aim, slot, choose(routine, target, load3<L>(c.aim, slot)));
    store3<L>(c.aim_velocity, slot,
              choose(routine, load3<L>(quarries.velocity.columns(), lane), load3<L>(c.aim_velocity, slot)));
    if (p.motion == Motion::augmented) {
      store3<L>(c.extra, slot,
                choose(routine, load3<L>(quarries.acceleration.columns(), lane), load3<L>(c.extra, slot)));
    }
    refreshed |= lane_bits(routine) << lane;
  }
  return refreshed;
}

/// Finds which slots of a block each sieve lets through.
void sift(const Frame& frame, std::uint32_t block, std::uint64_t census, std::span<Sieve> sieves) {
  using L = PackLanes;
  const Columns& c = frame.columns;
  const Profile& p = frame.profiles[c.blocks[block].profile];
  for (std::uint32_t lane = 0; lane < c.blocks[block].used; lane += L::width) {
    const Slot slot = block * block_size + lane;
    const Vector<Pack> position = load3<L>(c.position, slot);
    const Vector<Pack> velocity = load3<L>(c.velocity, slot);
    const Pack landing = falls(p) ? time_to_land(p, position.z, velocity.z) : Pack(0.0F);
    for (Sieve& sieve : sieves) {
      const Probe& probe = *sieve.probe;
      const std::uint64_t covered = lane_bits(covers(probe, position, p.visibility, probe.search_cosine));
      if (covered == 0) continue;
      const Pack time = falls(p) ? landing : time_to_reach(probe, position, velocity);
      const std::uint64_t urgent = lane_bits(Pack(sieve.most_steps) >= rank_steps(time));
      sieve.passed |= (covered & (urgent | census >> lane)) << lane;
    }
  }
}
