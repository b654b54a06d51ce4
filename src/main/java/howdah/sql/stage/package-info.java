/** Turns a relation into the stages that engines run. */
package howdah.sql.stage;
