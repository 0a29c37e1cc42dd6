// The CPU's collide and sense stages over blocks of slots.
#pragma once

#include <vector>

#include "kernels/cpu/cpu_backend.hpp"
#include "kernels/cpu/shortlists.hpp"

namespace volley::kernels {

struct NoteList {
  std::vector<Note> notes;
  [[gnu::noinline]] void add(const Note& note) { notes.push_back(note); }
};

void collide_blocks(const LaneKernels& lanes, const Frame& frame, std::uint32_t first_block,
                    std::uint32_t end_block, NoteList& list);

/// Offers a block's projectiles to the sweep's probes.
void search_block(const LaneKernels& lanes, const Frame& frame, const Sweep& sweep, std::uint32_t block,
                  Shortlists& found);

}  // namespace volley::kernels
