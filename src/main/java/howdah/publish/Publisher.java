package howdah.publish;

import howdah.engine.pass.Stage;
import howdah.engine.value.Value;
import howdah.format.file.PartFormat;
import howdah.format.file.Partitioning;
import howdah.format.file.SomeColumns;
import howdah.format.parquet.ExtremesPass;
import howdah.format.parquet.UnwritableValueException;
import howdah.format.row.RowFormat;
import howdah.hadoop.Grants;
import howdah.hadoop.Hdfs;
import howdah.result.FileFormats;
import howdah.run.Query;
import howdah.run.Workload;
import howdah.storage.Column;
import howdah.storage.Integrity;
import howdah.storage.Storages;
import howdah.storage.StoredParts;
import howdah.storage.StoredTable;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Has tasks write a result's draft, which is a hidden folder among the user's own. {@link
 * Placement} then moves its files into place.
 */
@Singleton
public class Publisher {
  /** Up to this size, the service finds a result's extremes sooner than a stage would. */
  private static final long SMALL_RESULT = 64 << 20;

  private final Hdfs hdfs;
  private final Integrity integrity;
  private final Grants grants;
  private final Targets targets;
  private final Storages storages;
  private final StoredParts storedParts;

  Publisher(
      Hdfs hdfs,
      Integrity integrity,
      Grants grants,
      Targets targets,
      Storages storages,
      StoredParts storedParts) {
    this.hdfs = hdfs;
    this.integrity = integrity;
    this.grants = grants;
    this.targets = targets;
    this.storages = storages;
    this.storedParts = storedParts;
  }

  /** The work that comes next. Call it within the transaction that records {@code storage}. */
  public Workload nextWork(Publication publication, String storage) {
    StoredTable result = publication.result;
    OutputRequest output = publication.output;
    boolean large =
        result.logicalBytes() > SMALL_RESULT || result.longestRow() > RowFormat.LONG_ROW;
    if (output.hasParquet() && large && publication.step instanceof Publication.Begun) {
      Stage measure = Stage.of("measure", new ExtremesPass(Column.types(result.columns())));
      return new Query(
          publication.owner,
          publication.jobId,
          storage,
          List.of(measure),
          List.of(result),
          List.of());
    }
    Path home = Targets.homeOfDraft(new Path(grants.pathOf(output.folder())), output);
    String draft = storages.addDraft(storage, home.toString()).draft();
    Partitioning partitioning = output.partitioning(result.columns());
    return new Workload.Publishing(
        publication.owner,
        publication.jobId,
        storage,
        result,
        draft,
        output.suffix(storage),
        partitioning,
        () -> prepare(publication, partitioning, draft));
  }

  /** Checks the path again, chooses the parts' format, and makes the draft's folder. */
  private PartFormat prepare(
      Publication publication, @Nullable Partitioning partitioning, String draft) {
    targets.check(publication.owner, publication.output);
    PartFormat format =
        publication.output.hasParquet()
            ? parquet(publication, partitioning)
            : csv(publication.result.columns(), partitioning);
    hdfs.callAt(draft, files -> files.mkdirs(new Path(draft)));
    return format;
  }

  private static PartFormat csv(List<Column> columns, @Nullable Partitioning partitioning) {
    int[] written =
        IntStream.range(0, columns.size())
            .filter(i -> partitioning == null || !partitioning.isKey(i))
            .toArray();
    return new SomeColumns(
        written,
        FileFormats.csv(IntStream.of(written).mapToObj(columns::get).toList(), true, false));
  }

  private PartFormat parquet(Publication publication, @Nullable Partitioning partitioning) {
    List<Column> columns = publication.result.columns();
    OutputRequest output = publication.output;
    String path = targets.allowed(publication.owner, output).toString();
    StoredTable widest =
        publication.step instanceof Publication.Measured measured
            ? measured.extremes()
            : publication.result;
    PublishedSchema schema =
        new PublishedSchema(
            columns,
            FileFormats.extremesOf(columns, () -> storedParts.read(widest, 0)),
            output.hive() == null);
    Function<Predicate<String>, PartFormat> besideAllBut =
        isReplaced ->
            schema.format(
                output.declaredTypes(columns),
                hdfs.callAt(path, files -> neighbours(files, publication, isReplaced)),
                output.hive() == null ? Neighbours.partitionOf(new Path(path)) : "",
                column -> partitioning != null && partitioning.isKey(column));
    try {
      return besideAllBut.apply(path::equals);
    } catch (UnwritableValueException disagreement) {
      if (partitioning == null || !output.replaces()) {
        throw disagreement;
      }
      // The partitions that disagree may be among those that the result has. Placement will know.
      return besideAllBut.apply(any -> true);
    }
  }

  /**
   * The other partitions of the output's table, but for those whose paths {@code isReplaced} holds
   * for.
   */
  Neighbours neighbours(FileSystem files, Publication publication, Predicate<String> isReplaced)
      throws IOException {
    List<Column> columns = publication.result.columns();
    Path anyPartition = targets.allowed(publication.owner, publication.output);
    Partitioning partitioning = publication.output.partitioning(columns);
    for (int level = 0; partitioning != null && level < partitioning.names().size(); level++) {
      anyPartition = new Path(anyPartition, partitioning.folderOf(level, new Value()));
    }
    Neighbours neighbours = new Neighbours(files, integrity, Column.names(columns), isReplaced);
    // The types of a table in the metastore are those that it declares, whatever its files have.
    return publication.output.hive() != null
        ? neighbours
        : neighbours.around(
            anyPartition,
            folder -> grants.allows(publication.owner, Grants.Access.WRITE, folder.toString()));
  }
}
