/** Names for rows that change: their versions, appends, followed folders, readers and merges. */
package howdah.table;
