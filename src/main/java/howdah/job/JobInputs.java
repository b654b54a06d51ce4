package howdah.job;

import static java.util.Objects.requireNonNullElse;

import howdah.admission.Reservation;
import howdah.dataset.Datasets;
import howdah.engine.pass.Scan;
import howdah.jobtype.Catalog;
import howdah.jobtype.TypeVersion;
import howdah.jobtype.plan.Input;
import howdah.jobtype.plan.Plan;
import howdah.jobtype.plan.TableMention;
import howdah.result.Result;
import howdah.settings.Settings;
import howdah.storage.StoredRows;
import howdah.storage.StoredTable;
import howdah.table.JobResults;
import howdah.table.OpenTable;
import howdah.table.TableName;
import howdah.table.TableVersion;
import howdah.table.Versions;
import howdah.work.Database;
import howdah.work.Leased;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what a job reads: the versions of its tables, and its datasets and jobs. */
@Singleton
class JobInputs implements JobResults {
  private static final int INPUTS_WITHIN_BASE_MEMORY = 2;

  /**
   * The inputs that a request names, with its tables' versions fixed.
   *
   * @param ids each as the request has it, in the order of the plan's tables
   * @param held has an entry for each of {@code versions}
   * @param asOf what the statement takes for the present, or null for the time of its submission
   */
  record Named(
      List<String> ids,
      List<VersionRead> versions,
      List<TableVersion> held,
      @Nullable Instant asOf) {}

  /** A table at one position among a job's inputs. */
  private record Mention(int position, boolean isInText, OpenTable table) {}

  /**
   * An input that cannot be deleted until the transaction ends.
   *
   * @param rows null while it is a job that is not finished, or a folder that is being read
   */
  record Locked(Input input, @Nullable StoredRows rows, List<String> storages, @Nullable Job job) {
    static Locked of(String id, StoredTable rows, @Nullable Job job) {
      return new Locked(Input.of(id, rows), rows, rows.storages(), job);
    }

    /**
     * A folder's new files may bring new columns, to its table and to the jobs that wait for it.
     */
    boolean hasItsColumns() {
      return rows != null || (job != null && job.nextAction != NextAction.AWAIT_INPUTS);
    }
  }

  private final JobRepository rows;
  private final Datasets datasets;
  private final Versions versions;
  private final Catalog catalog;
  private final Database database;
  private final Settings settings;

  JobInputs(
      JobRepository rows,
      Datasets datasets,
      Versions versions,
      Catalog catalog,
      Database database,
      Settings settings) {
    this.rows = rows;
    this.datasets = datasets;
    this.versions = versions;
    this.catalog = catalog;
    this.database = database;
    this.settings = settings;
  }

  /** Call it outside any transaction, since it lists the folders that tables follow. */
  Named name(String owner, TypeVersion type, JobRequest request, Reservation memory) {
    boolean hasInput = request.input() != null;
    List<String> given =
        Stream.concat(
                Stream.ofNullable(request.input()),
                catalog.otherInputs(type, hasInput, request.params()).stream())
            .toList();
    List<TableMention> inText = catalog.tablesInText(type, hasInput, request.params());
    List<String> ids =
        Stream.concat(given.stream(), inText.stream().map(TableMention::name)).toList();
    String author =
        type.defined() == null ? owner : requireNonNullElse(type.defined().author(), owner);

    AtomicLong bytes = new AtomicLong();
    shareOf(bytes, memory)
        .accept(memoryFor(owner, given.stream().filter(TableName::isId).toList()));
    Map<List<Object>, Optional<OpenTable>> opened = new HashMap<>();
    List<Mention> tables = new ArrayList<>();
    for (int position = 0; position < ids.size(); position++) {
      String id = ids.get(position);
      TableMention mention = position < given.size() ? null : inText.get(position - given.size());
      if (mention != null || !TableName.isId(id)) {
        String reader = mention == null ? owner : author;
        TableName name = TableName.parse(reader, id, settings);
        shareOf(bytes, memory).accept(versions.memoryFor(name));
        OpenTable table =
            opened
                .computeIfAbsent(
                    List.of(reader, name),
                    once -> versions.open(owner, reader, name, memory, shareOf(bytes, memory)))
                .orElseThrow(
                    () ->
                        mention == null
                            ? versions.notFound(owner, id)
                            : mention.unknown(
                                reader.equals(owner) ? versions.namesFor(owner) : List.of()));
        tables.add(new Mention(position, mention != null, table));
      }
    }
    Named outlined = named(ids, tables, OpenTable::outline, request.asOf());
    return tables.stream().anyMatch(each -> each.table().dependsOnScans())
        ? narrowed(owner, type, request, outlined, tables)
        : outlined;
  }

  /** Takes the memory that one input needs, which may grow, and reserves the total of all. */
  private static LongConsumer shareOf(AtomicLong total, Reservation memory) {
    AtomicLong own = new AtomicLong();
    return bytes -> memory.requireAtLeast(total.addAndGet(bytes - own.getAndSet(bytes)));
  }

  private static Named named(
      List<String> ids,
      List<Mention> tables,
      Function<OpenTable, TableVersion> fix,
      @Nullable Instant asOf) {
    Map<OpenTable, TableVersion> fixed = new HashMap<>();
    List<VersionRead> read = new ArrayList<>();
    List<TableVersion> held = new ArrayList<>();
    for (Mention each : tables) {
      TableVersion version = fixed.computeIfAbsent(each.table(), fix);
      held.add(version);
      read.add(VersionRead.of(each.position(), each.isInText(), version));
    }
    return new Named(ids, read, held, asOf);
  }

  /**
   * Lists only the files that a draft of the plan reads. The plan that runs may join its tables in
   * another order, but it asks the same question at the same present, so it needs no other rows.
   */
  private Named narrowed(
      String owner, TypeVersion type, JobRequest request, Named outlined, List<Mention> tables) {
    Instant asOf =
        request.asOf() != null
            ? request.asOf()
            : database.query("select now()", row -> row.getTimestamp(1).toInstant()).get(0);
    List<Locked> inputs = database.inTransaction(() -> lock(owner, outlined));
    Plan draft =
        catalog.plan(type, request.params(), inputs.stream().map(Locked::input).toList(), asOf);
    boolean isFinal = inputs.stream().allMatch(Locked::hasItsColumns);
    return named(
        outlined.ids(),
        tables,
        table ->
            table.readBy(
                isFinal
                    ? tables.stream()
                        .filter(each -> each.table().equals(table))
                        .flatMap(each -> draft.scansOf(each.position()).stream())
                        .toList()
                    : List.of(Scan.WHOLE)),
        asOf);
  }

  /**
   * The heap for the descriptions of datasets and jobs, or 0 if a submission's base memory covers
   * them.
   */
  private long memoryFor(String owner, List<String> ids) {
    String sizes =
        "select sum(size) from (select id, owner, size from dataset union all select id, owner, size + coalesce(octet_length(result::text), 0) from job) it where owner = ? and id = any (?)";
    return ids.size() <= INPUTS_WITHIN_BASE_MEMORY
        ? 0
        : Leased.MEMORY_PER_BYTE
            * database
                .query(sizes, row -> row.getLong(1), owner, ids.toArray(String[]::new))
                .get(0);
  }

  /**
   * Within a transaction. It throws if an input is gone, or a folder's new files could not be read.
   */
  List<Locked> lock(String owner, Named named) {
    Map<Integer, Locked> tables = new HashMap<>();
    for (int i = 0; i < named.versions().size(); i++) {
      VersionRead read = named.versions().get(i);
      TableVersion version = versions.settle(named.held().get(i));
      String id = named.ids().get(read.position());
      Input input =
          version.awaited() == null
              ? Input.of(id, version.rows())
              : new Input(id, version.rows().columns());
      tables.put(
          read.position(),
          new Locked(
              input.inText(read.isInText()),
              version.awaited() == null ? version.rows() : null,
              version.storages(),
              null));
    }
    return IntStream.range(0, named.ids().size())
        .mapToObj(
            position ->
                tables.containsKey(position)
                    ? tables.get(position)
                    : lock(owner, named.ids().get(position)))
        .toList();
  }

  private Locked lock(String owner, String id) {
    if (!id.startsWith("job_")) {
      return Locked.of(id, datasets.lockAsInput(owner, id), null);
    }
    Job job = rows.owned(owner, id, LockModeType.PESSIMISTIC_READ);
    Result result = job.result();
    return result == null
        ? new Locked(new Input(id, job.columns()), null, List.of(), job)
        : Locked.of(id, result.table(), job);
  }

  @Override
  public StoredTable rowsOf(String owner, String job) {
    return database.inTransaction(
        () -> rows.owned(owner, job, LockModeType.NONE).requireResult().table());
  }
}
