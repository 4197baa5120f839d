#pragma once

#include "sim/sweep/phrase.h"
#include "sim/sweep/results.h"

namespace aivsim::sweep {

/// The verdict on ranked points, a sentence in each line. A command is indented.
std::vector<Bilingual> summary_of(const Results& results);

Bilingual status_phrase(Status status);

/// The notes that results can carry. They are stored in English.
std::string note_on_capped_sizes();
std::string note_on_interrupt(const Shard& shard, size_t finished);
std::string note_on_missing_shards(size_t count, const std::string& missing);
std::string note_on_changed_file(const std::string& file);
bool is_incomplete(const Results& results);

}  // namespace aivsim::sweep
