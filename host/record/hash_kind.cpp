#include "host/record/hash_kind.hpp"

#include "host/record/store/file.hpp"

namespace volley::record {
namespace {

constexpr const char* hash_kind_attribute = "state_hash_kind";
/// Release 0.1 did not write the attribute.
constexpr std::uint64_t unmarked_hash_kind = 1;

}  // namespace

void write_hash_kind(store::File& file, std::uint64_t kind) { file.set_whole(hash_kind_attribute, kind); }

std::uint64_t read_hash_kind(const store::File& file) {
  return file.has(hash_kind_attribute) ? file.whole(hash_kind_attribute, 1) : unmarked_hash_kind;
}

std::string other_hash_kind_text(std::uint64_t kind) {
  return std::string("its state hashes are of ") + (kind < current_hash_kind ? "an older" : "a newer") +
         " kind";
}

}  // namespace volley::record
