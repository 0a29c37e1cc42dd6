#include "host/state/hash.hpp"

struct Crate {
#ifdef POINTER
  VOLLEY_STATE(Crate, (int, weight), (const char*, label))
#else
  VOLLEY_STATE(Crate, (int, weight), (std::string, label))
#endif
#ifdef UNDECLARED_MEMBER
  bool open = false;
#endif
};

void hash_crate(volley::kernels::Hasher& hasher) { volley::state::add_to_hash(hasher, Crate{}); }
