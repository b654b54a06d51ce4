package howdah.jobtype;

import howdah.jobtype.plan.TableMention;

/** How job types get at tables. The package of tables lies above this one, and implements it. */
public interface KnownTables {
  /** Refuses a table that a saved query names, unless the owner may read it. */
  void check(String owner, TableMention table);
}
