/** Reading splits, writing part files and running stages, in the same way on both engines. */
package howdah.task;
