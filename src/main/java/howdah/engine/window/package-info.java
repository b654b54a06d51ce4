/** Window functions, computed in one sweep over rows that the shuffle has put in order. */
package howdah.engine.window;
