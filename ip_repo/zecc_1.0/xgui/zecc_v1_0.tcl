# Generated from tools/zecc_tools/generate/ip_xact.py by `make generate`. Do not edit.
proc init_gui { IPINST } {
  ipgui::add_param $IPINST -name "Component_Name"
  set page [ipgui::add_page $IPINST -name "Core"]
  set PROFILE [ipgui::add_param $IPINST -name "PROFILE" -parent $page -widget comboBox]
  set_property tooltip {Which engines and curves the core has. See docs/profiles.md.} $PROFILE
  set CLOCK_KHZ [ipgui::add_param $IPINST -name "CLOCK_KHZ" -parent $page]
  set_property tooltip {The rate of s_axi_aclk, which drivers read from CLOCK. 0 means the profile's own clock.} $CLOCK_KHZ
}

proc update_PARAM_VALUE.PROFILE { PARAM_VALUE.PROFILE } {
}

proc validate_PARAM_VALUE.PROFILE { PARAM_VALUE.PROFILE } {
  return true
}

proc update_MODELPARAM_VALUE.PROFILE { MODELPARAM_VALUE.PROFILE PARAM_VALUE.PROFILE } {
  set_property value [get_property value ${PARAM_VALUE.PROFILE}] ${MODELPARAM_VALUE.PROFILE}
}

proc update_PARAM_VALUE.CLOCK_KHZ { PARAM_VALUE.CLOCK_KHZ } {
}

proc validate_PARAM_VALUE.CLOCK_KHZ { PARAM_VALUE.CLOCK_KHZ } {
  return true
}

proc update_MODELPARAM_VALUE.CLOCK_KHZ { MODELPARAM_VALUE.CLOCK_KHZ PARAM_VALUE.CLOCK_KHZ } {
  set_property value [get_property value ${PARAM_VALUE.CLOCK_KHZ}] ${MODELPARAM_VALUE.CLOCK_KHZ}
}
