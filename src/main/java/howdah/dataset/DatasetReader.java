package howdah.dataset;

import static org.apache.commons.lang3.ObjectUtils.firstNonNull;

import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.format.file.DataFile;
import howdah.format.file.OpenFile;
import howdah.format.row.PartitionCells;
import howdah.format.scan.Footer;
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
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** One reading of a dataset: from its files as they were given, to its contents. */
final class DatasetReader {
  /** The heap that a reading needs for each file of any format, besides the file's name. */
  static final int BYTES_PER_FILE = 400;

  /**
   * Gives a file's footer from {@code reader}, unless it knows it. Several threads call it at once.
   */
  interface KnownFooters {
    FileIndex.Described footerOf(DataFile file, IOSupplier<Footer> reader) throws IOException;
  }

  /** What a reading made, and how many rows each of its files gave. */
  record Read(Dataset.Contents contents, List<Long> rowCounts) {}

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
    return read(
            given,
            unpack(given, null),
            dataset.precedent,
            (file, reader) -> FileIndex.Described.of(reader.get()),
            tasksFor)
        .contents();
  }

  /**
   * The files to read, in order, each with its format. That is {@code assumed}, unless it is null
   * or the options give one.
   */
  List<InputFile> unpack(List<InputFile> given, @Nullable FileFormat assumed) throws IOException {
    ReadOptions earlier = dataset.precedent == null ? null : dataset.precedent.reading().options();
    ReadOptions options =
        dataset.options.format() == null && assumed != null
            ? dataset.options.with(assumed)
            : dataset.options;
    // Text whose name says nothing is in the format of its table's earlier files.
    FileFormat ofUnnamed =
        Optional.ofNullable(earlier)
            .map(ReadOptions::format)
            .filter(FileFormat::isText)
            .orElse(FileFormat.TEXT);
    try (FileThreads threads = new FileThreads()) {
      return new Unpacking(
              opener,
              threads,
              output,
              options.format(),
              firstNonNull(options.sheet(), earlier == null ? null : earlier.sheet()),
              limits,
              dataset.found != null)
          .resolve(
              given.stream()
                  .map(
                      file ->
                          file.format() == FileFormat.TEXT
                              ? file.as(ofUnnamed, file.packed())
                              : file)
                  .toList());
    }
  }

  /**
   * Reads the {@code files} that {@code given} was unpacked to.
   *
   * @param precedent null unless they are for a table
   * @param known has the footers that need not be read again
   */
  Read read(
      List<InputFile> given,
      List<InputFile> files,
      @Nullable Precedent precedent,
      KnownFooters known,
      LongFunction<Optional<Tasks>> tasksFor)
      throws IOException {
    if (files.isEmpty()) {
      throw opener
          .source(given.get(0), PartitionCells.NONE)
          .question("is empty: it has no file with anything in it.")
          .refusal();
    }
    FileFormat format = formatOf(files);
    ReadOptions asGiven = dataset.options.with(format);
    Fitting fitting = precedent == null ? null : new Fitting(precedent, asGiven, files);
    List<String> folders = files.stream().map(InputFile::folders).toList();
    Partitions partitions =
        fitting == null
            ? new Partitions(folders, dataset.options, limits)
            // The folders of files that are not read again show an order of dates too, and the
            // files' own order is not theirs.
            : new Partitions(
                given.stream().map(InputFile::folders).toList(),
                dataset.options.withTypes(fitting.options().types()),
                limits);
    Applicability.check(partitions.forFiles(asGiven), format);
    ReadOptions options = partitions.forFiles(fitting == null ? asGiven : fitting.options());
    Footers footers =
        format.columnar().map(columnar -> new Footers(columnar, partitions, limits)).orElse(null);
    Conversion ofFiles =
        footers != null
            ? readFooters(files, footers, known, options)
            : convert(files, partitions, options, fitting, tasksFor);
    Conversion all = partitions.addTo(ofFiles, folders);
    // A table may be sent an empty list of JSON objects.
    boolean lacksColumns =
        format.isJson()
            ? ofFiles.columns().isEmpty()
                && (all.rowCount() > 0 || precedent == null || precedent.columns().isEmpty())
            : all.columns().isEmpty();
    if (lacksColumns || all.columns().size() > limits.columns()) {
      throw lacksColumns
          ? files.get(0).data().unreadable("is empty: it has no columns.")
          : HowdahException.overLimit(
              "path",
              "with its folders' columns, it is over the limit of " + limits.columns() + ".");
    }
    Optional.ofNullable(fitting).ifPresent(fit -> fit.check(all.columns()));
    StoredTable rows =
        footers == null ? converted(all) : inPlace(all, ofFiles.columns().size(), format, footers);
    Precedent next =
        precedent == null
            ? null
            : new Precedent(
                precedent
                    .reading()
                    .after(
                        asGiven,
                        files.get(0).sheet() == null ? files.get(0).encoding() : null,
                        all.readings(),
                        all.shown()),
                new ColumnFit(precedent.columns(), all.columns()).columns(),
                null);
    return new Read(
        new Dataset.Contents(
            rows,
            output.rejects(rows.fingerprint()),
            all.nullCounts(),
            all.readings(),
            membersOf(given, files),
            next),
        all.rowCounts());
  }

  /** What a table gains if none of its files is new. */
  Read nothing(Precedent precedent) {
    Conversion none = new Conversion(List.of(), List.of(), List.of(), List.of(), 0);
    StoredTable rows = converted(none);
    return new Read(
        new Dataset.Contents(
            rows,
            output.rejects(rows.fingerprint()),
            List.of(),
            List.of(),
            new Dataset.Members(0, List.of()),
            precedent),
        List.of());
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
                .filter(any -> first.format().isText() && other.format().isText())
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

  private Conversion convert(
      List<InputFile> files,
      Partitions partitions,
      ReadOptions options,
      @Nullable Fitting fitting,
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
    Fitting.Converting converting =
        chosen ->
            Converter.convert(sources, chosen, limits, output, tasksFor.apply(weight).orElse(null));
    Conversion conversion =
        fitting == null ? converting.with(options) : fitting.convert(options, converting);
    output.deleteWorkingFiles();
    return conversion;
  }

  private Conversion readFooters(
      List<InputFile> files, Footers footers, KnownFooters known, ReadOptions options) {
    int[] done = {0};
    FooterReader reader = new FooterReader(limits);
    try (FileThreads threads = new FileThreads()) {
      threads.forEach(
          files,
          file ->
              known.footerOf(
                  file.data(),
                  () -> {
                    try (OpenFile opened = opener.open(file)) {
                      return reader.read(file.format().columnar().orElseThrow(), opened);
                    }
                  }),
          (file, footer) -> {
            output.writeManifestRow(footers.add(file, footer).toRow(hdfs));
            progress.show((double) ++done[0] / files.size());
          });
    }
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
            true,
            null));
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
