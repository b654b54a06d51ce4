package howdah.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.format.file.Partitioning;
import howdah.task.Assignment;
import howdah.work.FileThreads;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The files that tasks have written for a publication. */
record Draft(FileSystem files, Publication.Drafted written, OutputRequest output) {
  private static final String SUCCESS = "_SUCCESS";

  /**
   * Leaves each of its folders with its parts and {@code _SUCCESS}, and nothing else.
   *
   * @return the name of the first part in each folder, by the folder's path within the draft. An
   *     output that has no partitions is one folder, whose path is empty.
   * @throws FileNotFoundException if a part is gone
   */
  SortedMap<String, String> finish() throws IOException {
    SortedMap<String, List<String>> parts = new TreeMap<>();
    for (int number = 0; number < written.parts(); number++) {
      String part = partName(number);
      for (String folder :
          output.partitionBy().isEmpty() ? List.of("") : partitionsListedIn(part)) {
        parts.computeIfAbsent(folder, first -> new ArrayList<>()).add(part);
      }
      if (parts.size() > Partitioning.MOST_PARTITIONS) {
        throw new HowdahException(ErrorCode.LIMIT_EXCEEDED, Partitioning.TOO_MANY);
      }
    }
    SortedMap<String, String> firstParts = new TreeMap<>();
    try (FileThreads threads = new FileThreads()) {
      threads.forEach(
          List.copyOf(parts.entrySet()),
          each -> finish(each.getKey(), each.getValue()),
          (each, first) -> firstParts.put(each.getKey(), first));
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
    return firstParts;
  }

  String partName(int number) {
    return Assignment.partName(number) + output.suffix(written.storage());
  }

  private List<String> partitionsListedIn(String part) throws IOException {
    try (InputStream in = files.open(new Path(written.folder(), part))) {
      return IOUtils.readLines(in, UTF_8);
    }
  }

  private String finish(String partition, List<String> parts) throws IOException {
    Path folder = Moves.within(new Path(written.folder()), partition);
    Set<String> missing = new HashSet<>(parts);
    for (FileStatus file : files.listStatus(folder)) {
      String name = file.getPath().getName();
      if (!missing.remove(name) && !name.equals(SUCCESS)) {
        files.delete(file.getPath(), true);
      }
    }
    if (!missing.isEmpty()) {
      throw new FileNotFoundException("A part of " + folder + " is gone");
    }
    Path success = new Path(folder, SUCCESS);
    try {
      files
          .createNonRecursive(
              success,
              false,
              4096,
              files.getDefaultReplication(success),
              files.getDefaultBlockSize(success),
              null)
          .close();
    } catch (FileAlreadyExistsException e) {
      // Hadoop has made it, or another replica has.
    }
    return parts.get(0);
  }
}
