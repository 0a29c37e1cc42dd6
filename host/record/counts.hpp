// The columns of threat counts, which a run's frames and a study's rows share.
#pragma once

#include <string>

#include "host/record/store/column.hpp"
#include "volley/summary.hpp"

namespace volley::record {

template <class Row>
void add_threat_columns(store::Layout<Row>& layout) {
  const Row row{};
  layout.add("launched", row, row.threats.launched);
  layout.add("intercepted", row, row.threats.intercepted);
  layout.add("leaked", row, row.threats.leaked);
  layout.add("expired", row, row.threats.expired);
  layout.add("in_flight", row, row.threats.in_flight);
  layout.add("refused", row, row.threats.refused);
  for (int i = 0; i < leak_reason_count; ++i) {
    layout.add(std::string("leaked_") + name_of(static_cast<LeakReason>(i)), row, row.threats.leaked_by[i]);
  }
}

}  // namespace volley::record
