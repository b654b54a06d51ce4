package howdah.table;

import howdah.admission.Reservation;
import howdah.dataset.DatasetRows;
import howdah.dataset.Datasets;
import howdah.dataset.NewDataset;
import howdah.dataset.Precedent;
import howdah.dataset.TableDatasets;
import howdah.error.HowdahException;
import howdah.error.Messages;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Gives a table the source and the details that a {@code PUT} has. */
@Singleton
class TableSources {
  /** What a request has done. */
  sealed interface Put {
    boolean isNew();

    record Done(boolean isNew, TableView table) implements Put {}

    /** The table follows one in the warehouse, whose rows have yet to be counted. */
    record Following(boolean isNew) implements Put {}

    /** The table changes once this dataset has read its folder. */
    record Reading(boolean isNew, String dataset) implements Put {}
  }

  private final TableRepository rows;
  private final TableParts parts;
  private final Tables tables;
  private final Readings readings;
  private final Datasets datasets;
  private final TableDatasets tableDatasets;
  private final JobResults results;
  private final Versions versions;
  private final WarehouseVersions warehouse;

  TableSources(
      TableRepository rows,
      TableParts parts,
      Tables tables,
      Readings readings,
      Datasets datasets,
      TableDatasets tableDatasets,
      JobResults results,
      Versions versions,
      WarehouseVersions warehouse) {
    this.warehouse = warehouse;
    this.rows = rows;
    this.parts = parts;
    this.tables = tables;
    this.readings = readings;
    this.datasets = datasets;
    this.tableDatasets = tableDatasets;
    this.results = results;
    this.versions = versions;
  }

  Put put(TableName name, TableRequest request, Reservation memory) {
    readings.checkNoneIsLate(name, name.owner());
    return warehouse.put(name, request, memory).orElseGet(() -> putRows(name, request, memory));
  }

  private Put putRows(TableName name, TableRequest request, Reservation memory) {
    String path = request.path();
    Optional<NamedTable> before = rows.named(name);
    if (path != null
        && before
            .map(table -> table.folder)
            .filter(
                folder ->
                    folder.path().equals(path)
                        && folder.options().equals(request.options().toString()))
            .isEmpty()) {
      return new Put.Reading(before.isEmpty(), follow(name, path, request, memory));
    }
    Optional<Tables.Rows> source =
        Optional.ofNullable(request.source()).map(id -> rowsOf(name.owner(), id, memory));
    return rows.change(
        name,
        (found, now) -> {
          if (found.isEmpty() && source.isEmpty()) {
            throw HowdahException.invalid(
                "source",
                "there is no table "
                    + Messages.quote(name.name())
                    + " yet, so give it a source, a path or hive.");
          }
          NamedTable table = found.orElseGet(() -> rows.create(name, now));
          source.ifPresent(taken -> tables.replace(table, taken, null, now));
          request.details().applyTo(table);
          return new Put.Done(found.isEmpty(), TableView.of(table, table.owner, null));
        });
  }

  private String follow(TableName name, String path, TableRequest request, Reservation memory) {
    TableDatasets.Listed listed =
        tableDatasets.list(name.owner(), path, request.options(), "", memory);
    Purpose purpose =
        new Purpose.Follow(
            path, request.options().toString(), listed.fingerprint(), request.details());
    return tableDatasets.read(
        name.owner(),
        listed,
        new NewDataset.ForTable(
            Precedent.ofNewFolder(name.owner()),
            (dataset, hash) -> readings.record(dataset, name, purpose)));
  }

  private Tables.Rows rowsOf(String owner, String source, Reservation memory) {
    if (source.startsWith("job_")) {
      return Tables.Rows.of(results.rowsOf(owner, source), Precedent.Settled.NOTHING);
    } else if (TableName.isId(source)) {
      DatasetRows dataset = datasets.rowsOf(owner, source, memory);
      return Tables.Rows.of(dataset, dataset.reading());
    }
    TableName other = TableName.of(owner, source);
    readings.checkNoneIsLate(other, owner);
    memory.requireAtLeast(parts.memoryFor(other));
    TableRepository.Snapshot snapshot =
        source.contains("/")
            ? null
            : rows.snapshot(owner, other).orElseThrow(() -> versions.notFound(owner, source));
    if (snapshot == null || !snapshot.table().keepsItsOwnRows()) {
      throw HowdahException.invalid(
          "source",
          "the rows of another owner's table, or of one that follows a folder or the warehouse, are not Howdah's to keep for you. Copy them with a select job whose output is this table.");
    }
    NamedTable table = snapshot.table();
    return new Tables.Rows(
        snapshot.parts().stream().map(TableParts.Stored::part).toList(),
        table.columns,
        table.fingerprint,
        table.rejectedRows,
        table.reading);
  }
}
