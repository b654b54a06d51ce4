package howdah.table;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import howdah.dataset.Datasets;
import howdah.dataset.NewDataset;
import howdah.dataset.Precedent;
import howdah.dataset.ReadForTable;
import howdah.dataset.TableDatasets;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.storage.Concatenation;
import howdah.text.Ids;
import howdah.work.Database;
import howdah.work.Idempotency;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * Has files read for tables. Each reading is a dataset that any replica may convert, and its rows
 * reach the table in the transaction that makes it ready. So they land whole and once, whatever
 * becomes of the call that sent them.
 */
@Singleton
class Readings {
  private record Recorded(TableName name, Purpose purpose) {}

  private final TableRepository rows;
  private final Tables tables;
  private final Datasets datasets;
  private final TableDatasets tableDatasets;
  private final Database database;
  private final ObjectMapper json;
  private final TableParts parts;

  Readings(
      TableRepository rows,
      Tables tables,
      Datasets datasets,
      TableDatasets tableDatasets,
      Database database,
      ObjectMapper json,
      TableParts parts) {
    this.parts = parts;
    this.rows = rows;
    this.tables = tables;
    this.datasets = datasets;
    this.tableDatasets = tableDatasets;
    this.database = database;
    this.json = json;
  }

  /**
   * How to read an append's files, and record them. It refuses an append that the table cannot
   * take.
   */
  NewDataset.ForTable forAppend(TableName name, @Nullable String key) {
    Optional<NamedTable> table = rows.named(name);
    if (!isUsed(name.owner(), key)) {
      table.ifPresent(found -> found.checkKeepsItsOwnRows("name"));
      table.ifPresent(Tables::checkBacklog);
      if (!late(name, "{\"kind\": \"follow\"}").isEmpty()) {
        checkNoneIsLate(name, name.owner());
      }
    }
    return new NewDataset.ForTable(
        table.map(NamedTable::precedent).orElse(Precedent.NONE),
        (dataset, hash) ->
            record(dataset, name, new Purpose.Append(key, Ids.hash(name.name(), hash))));
  }

  /**
   * Drops an append's dataset if one with the same key has landed, and returns whether it did. It
   * throws if that one had other files.
   */
  boolean dropIfRepeat(String dataset) {
    Recorded reading = recorded(dataset).orElseThrow();
    boolean isKnown = true;
    try {
      isKnown = hasLanded(reading.name(), (Purpose.Append) reading.purpose());
      return isKnown;
    } finally {
      if (isKnown) {
        datasets.discard(dataset);
      }
    }
  }

  /** Whether an append with this key has landed. */
  boolean isUsed(String owner, @Nullable String key) {
    return key != null
        && database.exists(
            "select from table_append where owner = ? and idempotency_key = ?", owner, key);
  }

  private boolean hasLanded(TableName name, Purpose.Append append) {
    String key = append.key();
    List<String> first =
        key == null
            ? List.of()
            : database.query(
                "select request_hash from table_append where owner = ? and idempotency_key = ?",
                row -> row.getString(1),
                name.owner(),
                key);
    first.forEach(
        hash -> Idempotency.checkRepeats(append.requestHash(), hash, "a version of a table"));
    return !first.isEmpty();
  }

  void record(String dataset, TableName name, Purpose purpose) {
    database.update(
        "insert into table_reading (dataset_id, owner, name, purpose) values (?, ?, ?, ?::jsonb)",
        dataset,
        name.owner(),
        name.name(),
        json.valueToTree(purpose).toString());
  }

  private Optional<Recorded> recorded(String dataset) {
    return database
        .query(
            "select owner, name, purpose from table_reading where dataset_id = ?",
            row ->
                new Recorded(
                    new TableName(row.getString(1), row.getString(2)),
                    json.readValue(row.getString(3), Purpose.class)),
            dataset)
        .stream()
        .findFirst();
  }

  /**
   * A dataset that is being read for this listing of the table's folder, if there is one, with its
   * version's number.
   */
  Optional<Map.Entry<String, Long>> refreshing(NamedTable table, String listing) {
    return database
        .query(
            """
        select id, purpose ->> 'version' from table_reading reading join dataset on id = dataset_id
        where reading.owner = ? and reading.name = ? and state = 'READING' and purpose @> ?::jsonb""",
            row -> Map.entry(row.getString(1), row.getLong(2)),
            table.owner,
            table.name,
            json.createObjectNode()
                .put("table", table.id)
                .put("replacedIn", table.replacedIn)
                .put("listing", listing)
                .toString())
        .stream()
        .findFirst();
  }

  /**
   * Ends a call's wait for its reading, and returns the JSON of the table as its rows left it. If
   * they have not landed yet, the caller is to be given the dataset's id. It throws why, if they
   * were refused.
   */
  Optional<String> conclude(String dataset) {
    try {
      if (tableDatasets.outcomeOf(dataset).isEmpty()) {
        database.update(
            "update table_reading set was_answered = true where dataset_id = ?", dataset);
        tableDatasets.keepForCaller(dataset);
        return Optional.empty();
      }
    } catch (HowdahException refusal) {
      datasets.discard(dataset);
      throw refusal;
    }
    String answer =
        database
            .query(
                "select answer from table_reading where dataset_id = ?",
                row -> row.getString(1),
                dataset)
            .get(0);
    datasets.discard(dataset);
    return Optional.of(answer);
  }

  /**
   * The datasets still being read whose senders have had an answer, and whose purposes have these
   * fields.
   */
  private List<String> late(TableName name, String fields) {
    return database.query(
        """
      select id from table_reading reading join dataset on id = dataset_id
      where reading.owner = ? and reading.name = ? and was_answered and state = 'READING' and purpose @> ?::jsonb""",
        row -> row.getString(1),
        name.owner(),
        name.name(),
        fields);
  }

  /** Keeps such datasets from bringing a deleted table back, and returns whether there were any. */
  boolean dropLate(TableName name) {
    List<String> late = late(name, "{}");
    late.forEach(datasets::discard);
    return !late.isEmpty();
  }

  /** Refuses to read or put a table that lacks rows whose sender has had an answer. */
  void checkNoneIsLate(TableName name, String caller) {
    List<String> late = late(name, "{}");
    if (!late.isEmpty()) {
      throw new HowdahException(
          ErrorCode.DATASET_NOT_READY,
          "Files for the table "
              + Messages.quote(name.shownTo(caller))
              + " are still being read. "
              + (name.owner().equals(caller)
                  ? "Wait for them with GET /v1/datasets/" + late.get(0) + "?wait=50."
                  : "Try again."));
    }
  }

  void land(@Observes ReadForTable read) {
    Recorded reading = recorded(read.dataset()).orElseThrow();
    rows.change(
        reading.name(),
        (found, now) -> {
          if (reading.purpose() instanceof Purpose.Refresh refresh) {
            found.ifPresent(table -> refresh(table, refresh, read, now));
            return 0;
          } else if (reading.purpose() instanceof Purpose.OfWarehouse part) {
            found.ifPresent(table -> remember(table, part, read));
            return 0;
          }
          NamedTable table = found.orElseGet(() -> rows.create(reading.name(), now));
          if (reading.purpose() instanceof Purpose.Follow follow) {
            tables.replace(
                table,
                rowsOfFolder(read, 0),
                folderOf(read, follow.path(), follow.options(), follow.listing()),
                now);
            follow.details().applyTo(table);
          } else if (reading.purpose() instanceof Purpose.Append append
              && !hasLanded(reading.name(), append)) {
            append(table, append, read, now);
          }
          return database.update(
              "update table_reading set answer = ? where dataset_id = ?",
              Uncheck.get(() -> json.writeValueAsString(TableView.of(table, table.owner, null))),
              read.dataset());
        });
  }

  /**
   * Files that were read before the table last changed its columns or its options are read again,
   * as if they had come after.
   */
  private void append(NamedTable table, Purpose.Append append, ReadForTable read, Instant now) {
    table.checkKeepsItsOwnRows("name");
    if (!table.precedent().equals(read.before())) {
      throw new Precedent.OutdatedException(table.precedent());
    }
    tables.append(table, Tables.Rows.of(read.rows(), read.after().reading()), now);
    if (append.key() != null) {
      database.update(
          "insert into table_append (owner, idempotency_key, request_hash, table_id) values (?, ?, ?, ?) on conflict do nothing",
          table.owner,
          append.key(),
          append.requestHash(),
          table.id);
    }
  }

  /** A version that a later one has overtaken is still read by the jobs that wait for it. */
  private void refresh(NamedTable table, Purpose.Refresh refresh, ReadForTable read, Instant now) {
    NamedTable.Folder folder = table.folder;
    if (folder != null
        && table.id.equals(refresh.table())
        && table.replacedIn == refresh.replacedIn()
        && table.version < refresh.version()) {
      tables.setVersion(
          table,
          refresh.version(),
          rowsOfFolder(read, table.rejectedRows),
          folderOf(read, folder.path(), folder.options(), refresh.listing()),
          now);
    }
  }

  private void remember(NamedTable table, Purpose.OfWarehouse part, ReadForTable read) {
    if (table.warehouse != null
        && table.id.equals(part.table())
        && table.replacedIn == part.replacedIn()) {
      table.warehouse =
          table.warehouse.after(
              new WarehouseSource.Read(part.listing(), requireNonNull(read.after().folder())));
      parts.useOnlyWhatIsNeeded(table);
    }
  }

  private static Tables.Rows rowsOfFolder(ReadForTable read, long rejectedBefore) {
    Concatenation version = requireNonNull(read.after().folder()).rows();
    return new Tables.Rows(
        version.segments().stream().map(TableParts.Part::of).toList(),
        version.columns(),
        version.fingerprint(),
        rejectedBefore + read.rows().rejectedRows(),
        read.after().reading());
  }

  private static NamedTable.Folder folderOf(
      ReadForTable read, String path, String options, String listing) {
    return new NamedTable.Folder(
        path, options, listing, requireNonNull(requireNonNull(read.after().folder()).index()));
  }
}
