// Generated from hw/zecc_hw/profiles.py by `make generate`. Do not edit.
module zecc_rom #(
  parameter logic [127:0] Profile = '0,
  parameter int SegmentBits = 1,
  parameter int LineBits = 1,
  parameter int UopBits = 1
) (
  input  logic clk_i,
  input  logic entry_enable_i,
  input  logic [8-1:0] entry_addr_i,
  output logic [SegmentBits+2-1:0] entry_o,
  input  logic segment_enable_i,
  input  logic [SegmentBits-1:0] segment_addr_i,
  output logic [14+2*LineBits-1:0] segment_o,
  input  logic line_enable_i,
  input  logic [LineBits-1:0] line_addr_i,
  output logic [9+UopBits-1:0] line_o
);

  if (Profile == 128'("z7020")) begin : g_chosen
    zecc_rom_z7020 u_chosen (.*);
  end else if (Profile == 128'("z7010")) begin : g_chosen
    zecc_rom_z7010 u_chosen (.*);
  end else if (Profile == 128'("fast233")) begin : g_chosen
    zecc_rom_fast233 u_chosen (.*);
  end else if (Profile == 128'("compact32")) begin : g_chosen
    zecc_rom_compact32 u_chosen (.*);
  end else if (Profile == 128'("compact16")) begin : g_chosen
    zecc_rom_compact16 u_chosen (.*);
  end else if (Profile == 128'("compact8")) begin : g_chosen
    zecc_rom_compact8 u_chosen (.*);
  end else if (Profile == 128'("serial163")) begin : g_chosen
    zecc_rom_serial163 u_chosen (.*);
  end else if (Profile == 128'("hybrid233")) begin : g_chosen
    zecc_rom_hybrid233 u_chosen (.*);
  end else if (Profile == 128'("edwards233")) begin : g_chosen
    zecc_rom_edwards233 u_chosen (.*);
  end else if (Profile == 128'("edwards233-fast")) begin : g_chosen
    zecc_rom_edwards233_fast u_chosen (.*);
  end else if (Profile == 128'("dsa256")) begin : g_chosen
    zecc_rom_dsa256 u_chosen (.*);
  end else if (Profile == 128'("dsa521")) begin : g_chosen
    zecc_rom_dsa521 u_chosen (.*);
  end else begin : g_check
    zecc_error_no_such_profile u_stop ();
  end

endmodule
