package howdah.dataset;

import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.format.file.OpenFile;
import howdah.hadoop.Hdfs;
import howdah.read.Conversion;
import howdah.read.Converter;
import howdah.read.Partitions;
import howdah.read.Tasks;
import howdah.read.input.Applicability;
import howdah.read.input.FileFormat;
import howdah.read.input.ReadLimits;
import howdah.read.input.ReadOptions;
import howdah.read.input.ReadingMemory;
import howdah.read.input.SourceFile;
import howdah.storage.Column;
import howdah.storage.StoredTable;
import howdah.storage.TableWriter;
import howdah.text.Ids;
import howdah.work.FileThreads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One reading of a dataset: from its files as they were given, to its contents. */
final class DatasetReader {
  /** The heap that a reading needs for each file of any format, besides the file's name. */
  static final int BYTES_PER_FILE = 400;

  private final Dataset dataset;
  private final ReadLimits limits;
  private final FileOpener opener;
  private final ConvertedFiles output;
  private final Progress progress;
  private final Hdfs hdfs;

  DatasetReader(
      Dataset dataset,
      ReadLimits limits,
      FileOpener opener,
      ConvertedFiles output,
      Progress progress,
      Hdfs hdfs) {
    this.dataset = dataset;
    this.limits = limits;
    this.opener = opener;
    this.output = output;
    this.progress = progress;
    this.hdfs = hdfs;
  }

  /** {@code tasksFor} takes the text's weight in bytes, and is empty if one thread will do. */
  Dataset.Contents read(List<InputFile> given, LongFunction<Optional<Tasks>> tasksFor)
      throws IOException {
    try (FileThreads threads = new FileThreads()) {
      List<InputFile> files =
          new Unpacking(opener, threads, output, dataset.options, limits, dataset.found != null)
              .resolve(given);
      FileFormat format = formatOf(files);
      List<String> folders = files.stream().map(InputFile::folders).toList();
      Partitions partitions = new Partitions(folders, dataset.options, limits);
      ReadOptions options = partitions.optionsForFiles(format);
      Applicability.check(options, format);
      Footers footers =
          format.columnar().map(columnar -> new Footers(columnar, partitions, limits)).orElse(null);
      Conversion ofFiles =
          footers != null
              ? readFooters(files, footers, threads, options)
              : convert(files, partitions, options, tasksFor);
      Conversion all = partitions.addTo(ofFiles, folders);
      if (all.columns().isEmpty() || all.columns().size() > limits.columns()) {
        throw all.columns().isEmpty()
            ? files.get(0).data().unreadable("is empty: it has no columns.")
            : HowdahException.overLimit(
                "path",
                "with its folders' columns, it is over the limit of " + limits.columns() + ".");
      }
      StoredTable rows =
          footers == null
              ? converted(all)
              : inPlace(all, ofFiles.columns().size(), format, footers);
      return new Dataset.Contents(
          rows,
          output.rejects(rows.fingerprint()),
          all.nullCounts(),
          all.readings(),
          membersOf(given, files));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** Files of JSON lines and of other JSON may be mixed, as their suffixes often are. */
  private static FileFormat formatOf(List<InputFile> files) {
    InputFile first = files.get(0);
    FileFormat format = first.format();
    for (InputFile other : files) {
      if (other.format().isJson() && format.isJson()) {
        format = other.format() == format ? format : FileFormat.JSON;
      } else if (other.format() != format) {
        List<Remedy> remedies =
            Stream.of(format, other.format())
                .sorted(Comparator.reverseOrder())
                .filter(any -> isText(first.format()) && isText(other.format()))
                .map(each -> Remedy.of("format", each.spelling()))
                .toList();
        throw HowdahException.invalid(
                "format",
                "%s seems to be %s, and %s %s. %s"
                    .formatted(
                        Messages.fileName(first.data().name),
                        first.format().spelling(),
                        Messages.fileName(other.data().name),
                        other.format().spelling(),
                        remedies.isEmpty()
                            ? "A dataset has files of one format."
                            : "Set format if they are alike, or else leave one kind out."))
            .with(remedies);
      }
    }
    return format;
  }

  private static boolean isText(FileFormat format) {
    return format != FileFormat.XLSX && format.columnar().isEmpty();
  }

  private Conversion convert(
      List<InputFile> files,
      Partitions partitions,
      ReadOptions options,
      LongFunction<Optional<Tasks>> tasksFor)
      throws IOException {
    List<SourceFile> sources =
        files.stream()
            .map(file -> opener.source(file, partitions.typedCellsOf(file.folders())))
            .toList();
    if (sources.stream().mapToLong(file -> file.stored().length).sum() > limits.bytes()) {
      throw limits.tooLarge();
    }
    long weight = sources.stream().mapToLong(SourceFile::weight).sum();
    limits.memory().expect(ReadingMemory.Use.TABLE, TableWriter.memoryFor(weight));
    Conversion conversion =
        Converter.convert(sources, options, limits, output, tasksFor.apply(weight).orElse(null));
    output.deleteWorkingFiles();
    return conversion;
  }

  private Conversion readFooters(
      List<InputFile> files, Footers footers, FileThreads threads, ReadOptions options) {
    int[] done = {0};
    threads.forEach(
        files,
        file -> {
          try (OpenFile opened = opener.open(file)) {
            return footers.read(opened);
          }
        },
        (file, footer) -> {
          output.writeManifestRow(footers.add(file, footer).toRow(hdfs));
          progress.show((double) ++done[0] / files.size());
        });
    return footers.conclude(options);
  }

  /** The fingerprint has the types and checksum, as releases may convert a file differently. */
  private StoredTable converted(Conversion conversion) {
    StoredTable rows = output.rows();
    if (rows.rowCount() != conversion.rowCount()) {
      throw new IllegalStateException(
          "The rows that were written do not number those that were counted");
    }
    return rows.withColumns(
        conversion.columns(), fingerprint(conversion, rows.bytes() + " " + rows.checksum()));
  }

  private StoredTable inPlace(
      Conversion conversion, int ownColumns, FileFormat format, Footers footers) {
    StoredTable manifest = output.rows();
    return new StoredTable(
        manifest.storage(),
        conversion.columns(),
        // The fixed phrase keeps a result from being reused if it was made without heeding the
        // hints in the files' footers.
        fingerprint(conversion, dataset.options + " as their writers meant"),
        conversion.rowCount(),
        0,
        null,
        List.of(),
        null,
        new StoredTable.InPlace(
            format.columnar().orElseThrow(),
            ownColumns,
            footers.bytes(),
            manifest,
            footers.fieldsOfUnnamed(),
            true));
  }

  private String fingerprint(Conversion conversion, String rows) {
    return Ids.hash(
        dataset.found != null
            ? dataset.found.files().fingerprint()
            : dataset.files.stream().map(Original::sha256).toList(),
        conversion.readings(),
        conversion.columns().stream().map(Column::type).toList(),
        rows);
  }

  private static Dataset.@Nullable Members membersOf(List<InputFile> given, List<InputFile> files) {
    if (files.size() == given.size()
        && IntStream.range(0, files.size())
            .allMatch(i -> files.get(i).data().name.equals(given.get(i).data().name))) {
      return null;
    }
    return new Dataset.Members(
        files.size(),
        files.stream()
            .limit(Conversion.FILES_SHOWN)
            .map(file -> new Dataset.Member(file.data().name, file.data().length, file.original()))
            .toList());
  }
}
