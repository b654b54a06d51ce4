package howdah.dataset;

import static java.util.Objects.requireNonNull;

import howdah.admission.Reservation;
import howdah.error.ErrorCode;
import howdah.error.Failures;
import howdah.error.HowdahException;
import howdah.format.columnar.SchemaField;
import howdah.format.file.FileException;
import howdah.hadoop.Hdfs;
import howdah.read.Tasks;
import howdah.read.input.FileFormat;
import howdah.read.input.ReadLimits;
import howdah.read.input.ReadingMemory;
import howdah.run.JobJar;
import howdah.run.Runner;
import howdah.settings.Settings;
import howdah.storage.ManifestEntry;
import howdah.storage.Quotas;
import howdah.storage.RowCursor;
import howdah.storage.Storages;
import howdah.storage.StoredParts;
import howdah.storage.StoredTable;
import howdah.storage.TableReaders;
import howdah.work.Lease;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;

/** Reads a claimed dataset into new storage: on one thread, on several, or on YARN. */
@Singleton
class DatasetReaders {
  /** One thread converts text of up to the local conversion limit divided by this. */
  private static final int ONE_THREAD_DIVISOR = 8;

  /** What a reading made, and the bytes that it keeps in the storage that it was given. */
  record Made(Dataset.Contents contents, long storedBytes) {}

  private final Datasets datasets;
  private final Originals originals;
  private final Storages storages;
  private final StoredParts parts;
  private final TableReaders tableReaders;
  private final Quotas quotas;
  private final Runner runner;
  private final JobJar jar;
  private final Hdfs hdfs;
  private final Settings settings;

  DatasetReaders(
      Datasets datasets,
      Originals originals,
      Storages storages,
      StoredParts parts,
      TableReaders tableReaders,
      Quotas quotas,
      Runner runner,
      JobJar jar,
      Hdfs hdfs,
      Settings settings) {
    this.datasets = datasets;
    this.originals = originals;
    this.storages = storages;
    this.parts = parts;
    this.tableReaders = tableReaders;
    this.quotas = quotas;
    this.runner = runner;
    this.jar = jar;
    this.hdfs = hdfs;
    this.settings = settings;
  }

  Made read(Dataset dataset, Lease lease, String storage, Reservation memory) {
    Settings.Limits stated = settings.limits();
    ReadLimits limits =
        new ReadLimits(
            stated.upload().asLongValue(),
            Math.toIntExact(stated.line().asLongValue()),
            stated.columns(),
            new ReadingMemory(memory::requireAtLeast));
    FileSystem files = hdfs.call(system -> system);
    Progress progress = new Progress(datasets, lease, dataset.bytes);
    ConvertedFiles output =
        new ConvertedFiles(files, storages, storage, progress, quotas.roomOf(dataset.owner));
    ClusterTasks cluster =
        new ClusterTasks(datasets, runner, storages, hdfs, jar, lease, output, progress);
    try (output;
        FileOpener opener =
            new FileOpener(
                files, (number, bytes) -> originals.verifying(dataset, number, bytes), progress)) {
      DatasetReader reader = new DatasetReader(dataset, limits, opener, output, progress, hdfs);
      Tasks threads = new ThreadTasks(output, limits);
      SchemaField schema = dataset.found == null ? null : dataset.found.schema();
      return new Made(
          schema == null
              ? read(dataset, reader, output, limits, weight -> tasksFor(weight, threads, cluster))
              : readDeclared(
                  dataset,
                  new DeclaredReader(dataset, schema, limits, output, progress, hdfs),
                  limits),
          output.bytes());
    } catch (IOException e) {
      throw originals.explain(dataset, e);
    }
  }

  private Optional<Tasks> tasksFor(long weight, Tasks threads, Tasks cluster) {
    long most = settings.local().conversion().asLongValue();
    boolean worthThreads = ThreadTasks.THREADS > 1 && weight > most / ONE_THREAD_DIVISOR;
    return Optional.ofNullable(weight > most ? cluster : worthThreads ? threads : null);
  }

  /** Also checks the hashes of uploads read in place or in pieces, which nothing else does. */
  private Dataset.Contents read(
      Dataset dataset,
      DatasetReader reader,
      ConvertedFiles output,
      ReadLimits limits,
      LongFunction<Optional<Tasks>> tasks)
      throws IOException {
    List<InputFile> files =
        dataset.found == null ? originals.files(dataset) : found(dataset, dataset.found, limits);
    try {
      Precedent precedent = dataset.precedent;
      Dataset.Contents contents =
          precedent == null || precedent.folder() == null
              ? reader.read(files, tasks)
              : new FolderReader(reader, output, parts, precedent, limits).read(files, tasks);
      if (contents.rows().inPlace() != null || contents.rows().parts().size() > 1) {
        originals.lookForDamage(dataset);
      }
      return contents;
    } catch (HowdahException | FileException refusal) {
      if (Failures.explain(refusal).code() == ErrorCode.UNREADABLE_FILE) {
        originals.lookForDamage(dataset);
      }
      throw refusal;
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private Dataset.Contents readDeclared(Dataset dataset, DeclaredReader reader, ReadLimits limits)
      throws IOException {
    StoredTable list = requireNonNull(dataset.found).files();
    Optional<StoredTable> index =
        Optional.ofNullable(dataset.precedent).map(Precedent::folder).map(Precedent.Folder::index);
    limits
        .memory()
        .expect(
            ReadingMemory.Use.FILES,
            Stream.concat(Stream.of(list), index.stream())
                .mapToLong(
                    table ->
                        table.readingMemory()
                            + table.logicalBytes()
                            + DatasetReader.BYTES_PER_FILE * table.rowCount())
                .sum());
    if (index.isPresent()) {
      try (RowCursor rows = parts.read(index.get(), 0)) {
        reader.recall(rows);
      }
    }
    List<ManifestEntry> entries = new ArrayList<>();
    tableReaders.forEachFile(dataset.owner, list, entries::add);
    try {
      return reader.read(entries);
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private List<InputFile> found(Dataset dataset, Found found, ReadLimits limits) {
    limits
        .memory()
        .expect(
            ReadingMemory.Use.FILES,
            found.files().bytes() / 2 + DatasetReader.BYTES_PER_FILE * found.files().rowCount());
    String encoding = dataset.encoding();
    List<InputFile> files = new ArrayList<>();
    tableReaders.forEachFile(
        dataset.owner,
        found.files(),
        entry ->
            files.add(
                new InputFile(
                    entry.file(),
                    files.size(),
                    null,
                    encoding,
                    entry.partition(),
                    FileFormat.ofName(entry.file().name),
                    false,
                    null)));
    return files;
  }

  /** Stops a deleted dataset's tasks. If YARN is away they run on, and their output is swept. */
  boolean stopDeleted(Dataset dataset) {
    try {
      stop(dataset);
      return true;
    } catch (HowdahException outage) {
      return false;
    }
  }

  /** Returns once nothing of the dataset's conversion runs on YARN. */
  void stop(Dataset dataset) {
    dataset.rounds.forEach(round -> runner.stop(round.attempt()));
  }
}
