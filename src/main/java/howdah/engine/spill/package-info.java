/** Rows that wait: in memory while there is room, and then on the local disk. */
package howdah.engine.spill;
