package howdah.jobtype;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.jobtype.defined.Definition;
import howdah.program.ProgramJar;
import howdah.storage.Quotas;
import howdah.storage.Storages;
import howdah.text.Ids;
import howdah.text.Text;
import howdah.work.Database;
import howdah.work.Lease;
import howdah.work.Leases;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Puts and deletes the job types that owners define. */
@Singleton
class Definitions {
  private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9_.-]{0,62}");
  private static final int MOST_TYPES = 1000;

  /** A definition's most characters. Every job of the type keeps a copy of the definition. */
  private static final int LONGEST = 100 << 10;

  private record Saved(String id, int version) {}

  private final Database database;
  private final Catalog catalog;
  private final Operators operators;
  private final Jars jars;
  private final KnownTables tables;
  private final Storages storages;
  private final Leases leases;
  private final Quotas quotas;
  private final ObjectMapper json;

  Definitions(
      Database database,
      Catalog catalog,
      Operators operators,
      Jars jars,
      KnownTables tables,
      Storages storages,
      Leases leases,
      Quotas quotas,
      ObjectMapper json) {
    this.database = database;
    this.catalog = catalog;
    this.operators = operators;
    this.jars = jars;
    this.tables = tables;
    this.storages = storages;
    this.leases = leases;
    this.quotas = quotas;
    this.json = json;
  }

  /** Creates or replaces a type, and returns its description. A new type has version 1. */
  Catalog.Entry put(String owner, String givenName, JsonNode body) {
    String name = Text.lower(givenName);
    if (!NAME.matcher(name).matches()) {
      throw HowdahException.invalid(
          "name",
          "a type's name is up to 63 letters, digits and _ . -, and starts with a letter or a digit.");
    }
    checkFree(owner, name, body.path("shared").asBoolean());
    if (body.hasNonNull("program") || body.path("shared").asBoolean()) {
      operators.check(
          owner,
          body.hasNonNull("program")
              ? "define a program, since it runs as Howdah's Hadoop user"
              : "share a type");
    }
    String text = body.toString();
    if (text.length() > LONGEST) {
      throw new HowdahException(
          ErrorCode.LIMIT_EXCEEDED,
          "The definition is over the limit of " + LONGEST + " characters.");
    }
    Definition definition = catalog.check(name, body, table -> tables.check(owner, table));
    if (definition.jar().isEmpty()) {
      return save(owner, name, definition, text, null);
    }
    Lease storage = storages.createLeased(owner);
    try {
      return save(owner, name, definition, text, jars.copy(owner, definition, storage.id()));
    } finally {
      leases.release(storage, Duration.ZERO);
    }
  }

  /** Refuses a taken name. An owner who had it before it was shared keeps it, but unshared. */
  private void checkFree(String owner, String name, boolean shared) {
    if (Catalog.builtInNames().contains(name)) {
      throw new HowdahException(
          ErrorCode.NAME_TAKEN,
          Messages.quote(name) + " is a type that is built in. Choose another name.");
    } else if (database.exists(
            "select from job_type where name = ? and shared and owner <> ?", name, owner)
        && (shared
            || !database.exists(
                "select from job_type where name = ? and owner = ?", name, owner))) {
      throw new HowdahException(
          ErrorCode.NAME_TAKEN,
          "An operator shares a type called " + Messages.quote(name) + ". Choose another name.");
    }
  }

  /** Requests that put the same name take turns, whoever their owners are. */
  private Catalog.Entry save(
      String owner, String name, Definition definition, String text, @Nullable ProgramJar jar) {
    Saved saved =
        database.inTurn(
            "job types",
            name,
            now -> {
              checkFree(owner, name, definition.isShared());
              if (database.exists(
                  "select from job_type where owner = ? and name <> ? offset ?",
                  owner,
                  name,
                  MOST_TYPES - 1)) {
                throw new HowdahException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "You are at the limit of " + MOST_TYPES + " job types.");
              }
              Saved row = upsert(owner, name, definition.isShared(), text, jar);
              storages.keepOnly(row.id(), List.of());
              if (jar != null) {
                storages.use(row.id(), jar.storage());
                quotas.charge(owner, jar.storage(), jar.bytes());
              }
              return row;
            });
    return catalog.describe(
        new TypeVersion(name, new TypeVersion.Defined(saved.version(), text, jar, owner)), true);
  }

  private Saved upsert(
      String owner, String name, boolean shared, String text, @Nullable ProgramJar jar) {
    return database
        .query(
            """
            insert into job_type (id, owner, name, version, shared, definition, jar) values (?, ?, ?, 1, ?, ?, nullif(?, 'null')::jsonb)
            on conflict (owner, name) do update
            set version = job_type.version + 1, shared = excluded.shared, definition = excluded.definition, jar = excluded.jar
            returning id, version""",
            row -> new Saved(row.getString(1), row.getInt(2)),
            Ids.next("type"),
            owner,
            name,
            shared,
            text,
            jar == null ? "null" : json.valueToTree(jar).toString())
        .get(0);
  }

  /**
   * Jobs keep their copies of the type. Any operator may delete a shared type, so that none is left
   * without an owner who can delete it.
   */
  void delete(String owner, String givenName) {
    String name = Text.lower(givenName);
    if (Catalog.builtInNames().contains(name)) {
      throw new HowdahException(ErrorCode.FORBIDDEN, "A type that is built in cannot be deleted.");
    } else if (database.update("delete from job_type where owner = ? and name = ?", owner, name)
        > 0) {
      return;
    } else if (!database.exists("select from job_type where shared and name = ?", name)) {
      throw HowdahException.notFound("job type", givenName);
    }
    operators.check(owner, "delete a shared type");
    database.update("delete from job_type where shared and name = ?", name);
  }
}
