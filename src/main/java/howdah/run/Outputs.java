package howdah.run;

import howdah.hadoop.Hdfs;
import howdah.mapreduce.pass.Count;
import howdah.mapreduce.task.Assignment;
import howdah.table.Storages;
import howdah.table.Table;
import jakarta.inject.Singleton;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;

/** Takes an attempt's output as a table, but only if the attempt's own counters account for it. */
@Singleton
public class Outputs {
  private final Hdfs hdfs;
  private final Storages storages;

  Outputs(Hdfs hdfs, Storages storages) {
    this.hdfs = hdfs;
    this.storages = storages;
  }

  private static long count(Map<String, Map<String, Long>> counters, Count count) {
    return counters.getOrDefault(Count.GROUP, Map.of()).getOrDefault(count.name(), 0L);
  }

  /**
   * Empty if a row of an input went unread or any output is missing. Hadoop commits a job whose
   * task's output has vanished, with only a warning.
   */
  public Optional<Table> verify(
      Attempt attempt, List<Table> inputs, Map<String, Map<String, Long>> counters) {
    Map<String, Long> sizes = hdfs.call(files -> sizes(files, attempt));
    List<Table.Part> parts = new ArrayList<>();
    for (int i = 0; i < attempt.parts(); i++) {
      Long bytes = sizes.get(Assignment.partName(i));
      if (bytes == null) {
        return Optional.empty();
      }
      parts.add(new Table.Part(Attempt.OUTPUT + "/" + Assignment.partName(i), bytes));
    }
    Table table =
        new Table(
            attempt.storage(),
            List.of(),
            "",
            count(counters, Count.WRITTEN),
            count(counters, Count.WRITTEN_LONG_ROWS) > 0,
            parts);
    boolean whole =
        sizes.containsKey("_SUCCESS")
            && table.bytes() == count(counters, Count.WRITTEN_BYTES)
            && count(counters, Count.READ) == inputs.get(0).rowCount()
            && count(counters, Count.READ_WITH)
                == (inputs.size() > 1 ? inputs.get(1).rowCount() : 0);
    return whole ? Optional.of(table) : Optional.empty();
  }

  private Map<String, Long> sizes(FileSystem files, Attempt attempt) throws IOException {
    try {
      return Stream.of(files.listStatus(storages.file(attempt.storage(), Attempt.OUTPUT)))
          .collect(Collectors.toMap(file -> file.getPath().getName(), FileStatus::getLen));
    } catch (FileNotFoundException e) {
      return Map.of();
    }
  }
}
