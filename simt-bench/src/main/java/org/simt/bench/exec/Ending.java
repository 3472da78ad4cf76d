package org.simt.bench.exec;

import java.util.List;
import org.simt.runtime.system.Entry;

/**
 * How a program ended.
 *
 * @param status its exit status; 128 more than the number of a signal that ended it
 * @param problems what kept some of its work from being done, each of which has been noted
 * @param timeline of the last of its processes to have run anything
 */
public record Ending(int status, List<String> problems, List<Entry> timeline) {}
