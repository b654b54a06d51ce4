package howdah.work;

import howdah.testing.Sandbox;
import howdah.testing.Sql;
import howdah.text.Ids;
import org.postgresql.ds.PGSimpleDataSource;

/** A new table whose rows can be claimed, in the unit tests' PostgreSQL. */
final class QueueTable {
  final String name = Ids.next("queue");
  final Sql sql = Sandbox.postgres();
  final Database database;

  /** Each row is an id, whose first letter is its owner. */
  QueueTable(String... ids) {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl(sql.url());
    source.setUser("howdah");
    source.setPassword(sql.password());
    database = new Database(source);
    sql.run(
        "create table "
            + name
            + " (id text primary key, serial bigint generated always as identity, owner text, done boolean default false, lease bigint default 0, leased_until timestamptz default '-infinity')");
    for (String id : ids) {
      sql.run("insert into " + name + " (id, owner) values (?, ?)", id, id.substring(0, 1));
    }
  }
}
