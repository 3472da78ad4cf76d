package org.simt.execute.program;

import org.jspecify.annotations.Nullable;
import org.simt.execute.isa.Operation;

/**
 * An instruction of the kernel as written, other than arithmetic, that an {@link Instruction}
 * stands for. The checker judges these, so that its findings do not depend on the compiler.
 *
 * @param number names it in every compilation of the kernel; an unrolled loop's copies share it
 * @param rank rises from block to block, and within a block in the order that the source has
 * @param rehearsal the access as written, if the machine makes another one or none
 * @param guard the predicate operand of the lanes that make that access
 * @param isRounded whether its address may have been rounded down to a half or a word; known only
 *     in a program that was compiled as written
 */
public record WrittenStep(
    int number, long rank, @Nullable Operation rehearsal, int guard, boolean isRounded) {}
