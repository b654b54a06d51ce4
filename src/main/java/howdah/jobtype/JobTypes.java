package howdah.jobtype;

import com.fasterxml.jackson.databind.ObjectMapper;
import howdah.admission.Reservation;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.http.paging.Listing;
import howdah.http.paging.PageParameters;
import howdah.program.ProgramJar;
import howdah.text.Text;
import howdah.work.Database;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the job types that an owner can use: built-in ones first, then their own, then shared. */
@Singleton
public class JobTypes {
  private static final String SCOPE = "job-types";

  /** A page ends with the type that takes it past this size, whatever its limit. */
  private static final int PAGE_BYTES = 1 << 20;

  /** A definition is held as text, as a tree, and as a schema and an example. */
  private static final int MEMORY_PER_BYTE = 20;

  private static final String VISIBLE =
      "select distinct on (name) %s from job_type where (owner = ? or shared) %s order by name, shared and owner <> ?";

  private record Found(TypeVersion version, String owner) {}

  private record Listed(String name, long size) {}

  private final Database database;
  private final Catalog catalog;
  private final ObjectMapper json;

  JobTypes(Database database, Catalog catalog, ObjectMapper json) {
    this.database = database;
    this.catalog = catalog;
    this.json = json;
  }

  /** Finds the type that a job's request names, in any case, or refuses the request. */
  public TypeVersion resolve(String owner, String name) {
    return find(owner, name)
        .orElseThrow(
            () -> HowdahException.invalid("type", "there is no job type " + unknown(owner, name)))
        .version();
  }

  Catalog.Entry describe(String owner, String name) {
    Found found =
        find(owner, name)
            .orElseThrow(
                () ->
                    new HowdahException(
                        ErrorCode.NOT_FOUND, "There is no job type " + unknown(owner, name)));
    return catalog.describe(found.version(), found.owner().equals(owner));
  }

  /**
   * The type's latest version, or an earlier one that a job still names: one of the owner's, or any
   * of a type of theirs.
   */
  Catalog.Entry describe(String owner, String given, int version) {
    String name = Text.lower(given);
    String ofAJob =
        """
      select definition from job where type = ? and type_version = ? and (owner = ? or definition ->> 'author' = ?)
      order by serial desc limit 1""";
    TypeVersion.Defined defined =
        find(owner, name)
            .map(found -> found.version().defined())
            .filter(latest -> latest.version() == version)
            .or(
                () ->
                    database
                        .query(
                            ofAJob,
                            row -> json.readValue(row.getString(1), TypeVersion.Defined.class),
                            name,
                            version,
                            owner,
                            owner)
                        .stream()
                        .findFirst())
            .orElseThrow(
                () ->
                    new HowdahException(
                        ErrorCode.NOT_FOUND,
                        "There is no version %d of %s. An earlier version is kept for as long as a job names it."
                            .formatted(version, Messages.quote(given))));
    TypeVersion type = new TypeVersion(name, defined);
    return catalog.describe(
        type,
        defined.author() == null
            ? !catalog.describe(type, false).shared()
            : defined.author().equals(owner));
  }

  Listing<Catalog.Entry> list(String owner, PageParameters paging, Reservation memory) {
    List<Listed> all = listed(owner);
    int first = (int) Math.min(all.size(), paging.position(SCOPE, 0));
    int end = first;
    long bytes = 0;
    while (end < all.size() && end - first < paging.limit() && bytes <= PAGE_BYTES) {
      bytes += all.get(end++).size();
    }
    memory.requireAtLeast(MEMORY_PER_BYTE * bytes);
    List<Catalog.Entry> entries =
        all.subList(first, end).stream()
            .flatMap(each -> find(owner, each.name()).stream())
            .map(found -> catalog.describe(found.version(), found.owner().equals(owner)))
            .toList();
    return new Listing<>(entries, end < all.size() ? PageParameters.cursorAt(SCOPE, end) : null);
  }

  private Optional<Found> find(String owner, String given) {
    String name = Text.lower(given);
    if (Catalog.builtInNames().contains(name)) {
      return Optional.of(new Found(new TypeVersion(name, null), ""));
    }
    return database
        .query(
            VISIBLE.formatted("version, definition, jar, owner", "and name = ?"),
            row -> {
              String jar = row.getString(3);
              TypeVersion.Defined defined =
                  new TypeVersion.Defined(
                      row.getInt(1),
                      row.getString(2),
                      jar == null ? null : json.readValue(jar, ProgramJar.class),
                      row.getString(4));
              return new Found(new TypeVersion(name, defined), row.getString(4));
            },
            owner,
            name,
            owner)
        .stream()
        .findFirst();
  }

  private List<Listed> listed(String owner) {
    List<Listed> all = new ArrayList<>();
    Catalog.builtInNames().forEach(name -> all.add(new Listed(name, 0)));
    all.addAll(
        database.query(
            VISIBLE.formatted("name, octet_length(definition)", ""),
            row -> new Listed(row.getString(1), row.getLong(2)),
            owner,
            owner));
    return all;
  }

  private String unknown(String owner, String name) {
    return Messages.quote(name)
        + "."
        + Messages.suggest(name, listed(owner).stream().map(Listed::name).toList());
  }
}
