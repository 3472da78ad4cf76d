package org.simt.execute.isa.rules;

import java.util.List;
import org.simt.execute.isa.Form;

/**
 * All that the tables may ask about one written instruction.
 *
 * @param specialRegisters those among its operands, without their selectors
 */
public record Usage(Form form, int operandCount, List<String> specialRegisters, Edition edition) {}
