package howdah.program;

import static java.util.Objects.requireNonNull;

import howdah.engine.vector.RowWriter;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.hadoop.Hdfs;
import howdah.run.Attempt;
import howdah.settings.Settings;
import howdah.storage.Quotas;
import howdah.storage.Storages;
import howdah.storage.StoredTable;
import howdah.storage.TableWriter;
import howdah.task.SizeLimit;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.TaggedInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/** Reads the part files that a program wrote into a table. */
@Singleton
class ProgramOutput {
  /** A line is held as bytes, as text, as its cells and as a row. */
  private static final int MEMORY_PER_BYTE = 7;

  private final Hdfs hdfs;
  private final Storages storages;
  private final Quotas quotas;
  private final Settings.Limits limits;

  /** Without the site's list of codecs, which may name classes that the service lacks. */
  private final CompressionCodecFactory codecs =
      new CompressionCodecFactory(new Configuration(false));

  ProgramOutput(Hdfs hdfs, Storages storages, Quotas quotas, Settings settings) {
    this.hdfs = hdfs;
    this.storages = storages;
    this.quotas = quotas;
    limits = settings.limits();
  }

  long memoryFor(ProgramFolders folders) {
    long longestLine = limits.line().asLongValue();
    List<FileStatus> parts = partsIn(folders);
    boolean isPacked = parts.stream().anyMatch(part -> codecs.getCodec(part.getPath()) != null);
    return TableWriter.memoryFor(
            isPacked ? Integer.MAX_VALUE : parts.stream().mapToLong(FileStatus::getLen).sum())
        + MEMORY_PER_BYTE
            * parts.stream()
                .mapToLong(
                    part ->
                        codecs.getCodec(part.getPath()) == null
                            ? Math.min(longestLine, part.getLen())
                            : longestLine)
                .max()
                .orElse(0);
  }

  StoredTable read(Invocation invocation, ProgramFolders folders) {
    Program program = invocation.program();
    long most = limits.output().asLongValue();
    SizeLimit limit =
        new SizeLimit(
            most, "The program's output is over the limit of " + Messages.size(most) + ".");
    SizeLimit room = quotas.roomOf(invocation.owner());
    List<FileStatus> parts = partsIn(folders);
    return hdfs.call(
        files -> {
          TableWriter table =
              new TableWriter(files, storages, invocation.storage(), Attempt.OUTPUT);
          OutputLines lines = new OutputLines(program, (int) limits.line().asLongValue());
          RowWriter rows =
              new RowWriter(
                  program.columns().size(),
                  batch -> {
                    table.accept(batch);
                    Quotas.check(limit, table.bytesAsText());
                    Quotas.check(room, table.bytes());
                  });
          try (table) {
            for (FileStatus part : parts) {
              readPart(files, part.getPath(), lines, rows);
            }
            rows.flush();
            return table.table(List.of(), "program");
          }
        });
  }

  /** The part files, sorted by name. Other files are refused, or their rows would be lost. */
  private List<FileStatus> partsIn(ProgramFolders folders) {
    Map<Boolean, List<FileStatus>> byBeingPart =
        Stream.of(hdfs.call(files -> files.listStatus(folders.output())))
            .filter(
                file ->
                    !Hdfs.isHidden(file.getPath().getName())
                        && (file.isDirectory() || file.getLen() > 0))
            .sorted(Comparator.comparing(file -> file.getPath().getName()))
            .collect(
                Collectors.partitioningBy(
                    file -> file.isFile() && file.getPath().getName().startsWith("part-")));
    List<FileStatus> parts = requireNonNull(byBeingPart.get(true));
    List<String> others =
        requireNonNull(byBeingPart.get(false)).stream()
            .map(file -> file.getPath().getName())
            .toList();
    if (!others.isEmpty()) {
      throw new HowdahException(
          ErrorCode.UNREADABLE_OUTPUT,
          "Howdah reads only files named part-…, and the program's output also has "
              + Messages.list(others)
              + ". Have it write what is no part of the result elsewhere, or under a name that starts with _.");
    }
    return parts;
  }

  private void readPart(FileSystem files, Path part, OutputLines lines, RowWriter rows)
      throws IOException {
    CompressionCodec codec = codecs.getCodec(part);
    try (TaggedInputStream stored = new TaggedInputStream(files.open(part));
        InputStream text = codec == null ? stored : unpacking(codec, stored, part.getName())) {
      lines.read(part.getName(), text, rows);
    }
  }

  /** Decompresses a part. HDFS's failures pass through; any other is blamed on the file. */
  private static InputStream unpacking(
      CompressionCodec codec, TaggedInputStream stored, String name) throws IOException {
    HowdahException refusal =
        new HowdahException(
            ErrorCode.UNREADABLE_OUTPUT,
            name
                + " cannot be unpacked. Have the program write plain text, or pack it with gzip, bzip2, deflate or Snappy.");
    try {
      return new ProxyInputStream(codec.createInputStream(stored)) {
        @Override
        protected void handleIOException(IOException failure) throws IOException {
          stored.throwIfCauseOf(failure);
          throw refusal;
        }
      };
    } catch (RuntimeException | LinkageError noLibrary) {
      throw refusal;
    }
  }
}
