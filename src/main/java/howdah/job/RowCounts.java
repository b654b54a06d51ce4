package howdah.job;

import org.jspecify.annotations.Nullable;

/** What became of the rows of a job's input. Only a join has unmatched rows. */
record RowCounts(long read, long filtered, long written, @Nullable Long unmatched) {}
