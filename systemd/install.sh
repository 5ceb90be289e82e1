#!/usr/bin/env bash
# Installs, upgrades or removes crokiclock on Raspberry Pi OS. README.md, beside this file, says what changes.
#
# Each install gets a venv of its own, and `current` links to the one in use. The link moves only once the
# new venv has played a script, and moves back if the service then fails to start. `working` follows it
# once the service has stayed up, so that even after a pulled plug it is known what to go back to.
set -euo pipefail

source=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
boot=/boot/firmware
home=/opt/crokiclock
command=/usr/local/bin/crokiclock
units=/etc/systemd/system
unit=$units/crokiclock.service
updater=/usr/local/lib/crokiclock/from_card.py
in_use=/run/crokiclock/in-use # the service keeps this file while a restart would interrupt someone
rule=/etc/polkit-1/rules.d/50-crokiclock.rules
powersave=/etc/NetworkManager/conf.d/crokiclock-wifi-powersave.conf
quiet_logs=("$units"/{NetworkManager,wpa_supplicant}.service.d/crokiclock-quiet-log.conf)
profiles=/etc/NetworkManager/system-connections
netplan_profiles=/run/NetworkManager/system-connections
hotspot_profile=$profiles/crokiclock-hotspot.nmconnection
hotspot_secret=/etc/crokiclock-hotspot # two lines: the name, then the password
# The compiled Python packages come from apt, because PyPI lacks them for some Pis.
packages=(polkitd mosquitto dnsmasq-base iw tzdata python3-{setuptools,venv,lgpio,pil,yaml,smbus2,cbor2,spidev,tornado})
[[ -d $source/lib ]] || packages+=(python3-{pip,wheel}) # the card's zip has its libraries, and a clone has not
no_packages=75                                          # an exit status that means: try again with a network

dry_run='' spi='' when_free='' must_restart=''
fresh='' previous='' switched='' # the new venv, the one before it, and whether `current` has moved

usage() {
  cat <<'END'
usage: sudo bash systemd/install.sh [--spi] [--when-free] [--dry-run] [--uninstall]

Installs crokiclock as a service. Run it again to upgrade. Matches and settings are always kept.
  --spi        also switch SPI on, for a panel with seven pins
  --when-free  restart the clock only once nobody is using it
  --dry-run    print what would be done, and change nothing
  --uninstall  remove the service and the program
END
}

refuse() {
  echo "install.sh: $*" >&2
  exit 2
}

step() { echo "== $*"; }

# Every change goes through here, which is what makes a dry run dry.
run() {
  if [[ $dry_run ]]; then echo "   $*"; else "$@"; fi
}

# put MODE FROM TO: whole or not at all, even if the plug is pulled.
put() {
  run install -D -m "$1" "$2" "$3.new"
  run sync "$3.new"
  run mv -f "$3.new" "$3"
}

check_system() {
  [[ -f $boot/config.txt && -d /run/systemd/system ]] ||
    refuse "this is not Raspberry Pi OS Bookworm or Trixie, which has $boot/config.txt. With no Pi, try: make run"
  [[ $(findmnt -n -o FSTYPE /) != overlay ]] ||
    refuse "the read-only overlay would discard the install. Switch it off in raspi-config, and restart"
  [[ -w $boot ]] || refuse "$boot is read-only; run: sudo mount -o remount,rw $boot"
}

# Imager's network is in a netplan file, which a pulled plug is reported to leave empty.
keep_imagers_network() {
  local profile name
  for profile in "$netplan_profiles"/netplan-*.nmconnection; do
    if [[ ! -r $profile ]] || ! grep -qx type=wifi "$profile"; then continue; fi
    name=$(sha256sum <<<"$profile") # the file's own name has the network's in it
    put 600 /dev/stdin "$profiles/from-imager-${name:0:12}.nmconnection" <"$profile"
  done
}

run_apt() {
  # A new card runs apt by itself in its first minutes.
  run env DEBIAN_FRONTEND=noninteractive apt-get -q -y -o DPkg::Lock::Timeout=300 "$@"
}

install_packages() {
  local package missing=() apt_status=0
  local unfinished=$home/unfinished-packages # lists them for as long as a pulled plug could leave them in pieces
  if [[ -e $unfinished ]]; then
    step "Clearing up after an install that was cut short"
    mapfile -t missing <"$unfinished"
    run rm -rf /var/lib/apt/lists/* /var/cache/apt/archives/*.deb
  fi
  for package in "${packages[@]}"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  step "Installing packages"
  put 644 /dev/stdin "$unfinished" < <(printf '%s\n' "${missing[@]}")
  run sync
  # apt won't start until this has been run, and mends whatever this can't.
  run env DEBIAN_FRONTEND=noninteractive dpkg --configure --pending || true
  run_apt update && run_apt install --fix-broken --no-install-recommends "${missing[@]}" || apt_status=$no_packages
  # Debian starts a broker that nobody asked for: the desk runs its own, and only while a hall is open.
  # This comes even if apt failed part of the way, because the next run would take that broker for the owner's.
  if [[ " ${missing[*]} " == *" mosquitto "* ]]; then run systemctl --quiet disable --now mosquitto || true; fi
  run sync
  run rm -f "$unfinished"
  return "$apt_status"
}

copy_from_zip() {
  cp -r "$source"/lib/. "$fresh"/lib/python3*/site-packages
  printf '%s\n' "#!$fresh/bin/python" 'import sys' 'from crokiclock.cli import main' 'sys.exit(main())' |
    install -m 755 /dev/stdin "$fresh/bin/crokiclock"
}

# From a copy, or pip would leave root's files in the user's folder.
build_from_clone() {
  run mkdir "$fresh/source"
  run cp -r "$source"/{pyproject.toml,README.md,LICENSE,crokiclock} "$fresh/source"
  run "$fresh/bin/python" -I -m pip install --quiet --no-cache-dir --disable-pip-version-check \
    --no-build-isolation --no-compile "$fresh/source"
  run rm -r "$fresh/source"
}

build_venv() {
  step "Building the program. This can take a few minutes"
  fresh=$home/venv-$(date +%Y%m%d-%H%M%S)-$$
  # It borrows apt's pip and setuptools. Compiling copies of them would take longer than all the rest.
  run /usr/bin/python3 -m venv --system-site-packages --without-pip "$fresh"
  if [[ -d $source/lib ]]; then run copy_from_zip; else build_from_clone; fi
  # The service can't write here, so it would otherwise compile at every start.
  run "$fresh/bin/python" -I -m compileall -q "$fresh/lib"

  step "Trying it on simulated pins"
  run timeout 600 "$fresh/bin/crokiclock" play --config "$source/config/crokiclock.yaml" - <<<'slap b'
  run import_every_module
}

# The service loads most of the program only when it is wanted, which may be months from now.
import_every_module() {
  timeout 600 "$fresh/bin/python" -I - <<'END'
import importlib, pkgutil, crokiclock
for module in pkgutil.walk_packages(crokiclock.__path__, "crokiclock."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)
END
}

add_user() {
  step "Adding the user crokiclock"
  local group
  for group in gpio i2c spi; do run groupadd --system --force "$group"; done
  getent passwd crokiclock >/dev/null ||
    run useradd --system --user-group --home-dir /var/lib/crokiclock --shell /usr/sbin/nologin crokiclock
  run usermod --append --groups gpio,i2c,spi crokiclock
}

# The value that config.txt gives a dtparam on every model: the last one outside sections such as [pi4].
dtparam_value() {
  tr -d '\r' <"$boot/config.txt" | awk -v name="$1" '
    { sub(/[ \t]*(#.*)?$/, "") }
    /^\[/ { filtered = $0 != "[all]" }
    !filtered && sub(/^dtparam=/, "") {
      for (i = split($0, parameters, ","); i > 0; i--)
        if (split(parameters[i], pair, "=") && pair[1] == name) { value = pair[2] == "" ? "on" : pair[2]; break }
    }
    END { print value }'
}

switch_buses_on() {
  local lines=(dtparam=i2c_arm=on dtparam=i2c_arm_baudrate=400000 ${spi:+dtparam=spi=on})
  if [[ -f $boot/config.txt ]]; then # as it always is, but in a dry run
    lines=()
    [[ $(dtparam_value i2c_arm) == on ]] || lines+=(dtparam=i2c_arm=on)
    [[ $(dtparam_value i2c_arm_baudrate) ]] || lines+=(dtparam=i2c_arm_baudrate=400000) # one's own choice stands
    [[ ! $spi || $(dtparam_value spi) == on ]] || lines+=(dtparam=spi=on)
  fi
  if ((${#lines[@]})); then
    step "Adding to $boot/config.txt: ${lines[*]}"
    run cp --backup=numbered "$boot/config.txt" "$boot/config.txt.before-crokiclock"
    run append_lines "$boot/config.txt" '' '# For crokiclock' '[all]' "${lines[@]}"
    must_restart=yes
  fi
}

# Through a copy, because a Pi can't boot from half a config.txt.
append_lines() {
  { cat "$1" && printf '%s\n' "${@:2}"; } >"$1.new"
  sync "$1.new"
  mv -f "$1.new" "$1"
}

offer_settings() {
  if [[ ! -e $boot/crokiclock.yaml && ! -e /etc/crokiclock.yaml ]]; then
    step "Putting the default settings in $boot/crokiclock.yaml"
    run cp "$source/config/crokiclock.yaml" "$boot/crokiclock.new"
    run sync "$boot/crokiclock.new"
    run mv "$boot/crokiclock.new" "$boot/crokiclock.yaml"
  fi
}

# NetworkManager reads these at its next start. Restarting it now could end the login that this runs in.
set_up_wifi() {
  step "Switching off Wi-Fi power saving, and keeping networks' names out of the log"
  local file
  put 644 "$source/systemd/wifi-powersave.conf" "$powersave"
  for file in "${quiet_logs[@]}"; do put 644 "$source/systemd/quiet-log.conf" "$file"; done
}

# random_text LENGTH CHARACTERS
random_text() {
  head -c 4096 /dev/urandom | LC_ALL=C tr -dc "$2" | cut -c "1-$1"
}

# The password goes only through pipes and builtins, because anyone can read a program's arguments.
write_hotspot_files() {
  local name password profile
  if [[ ! -s $hotspot_secret ]]; then
    # Ten characters fit on the panel beside the code, and none of these can be misread.
    printf '%s\n' "Croki$(random_text 4 0-9)" "$(random_text 10 a-hjkmnp-z2-9)" | put 640 /dev/stdin "$hotspot_secret"
  fi
  { read -r name && read -r password; } <"$hotspot_secret" ||
    refuse "$hotspot_secret should hold a name and a password, on two lines; delete it to be given new ones"
  profile=$(<"$source/systemd/hotspot.nmconnection")
  profile=${profile/@NAME@/"$name"}
  printf '%s\n' "${profile/@PASSWORD@/"$password"}" | put 600 /dev/stdin "$hotspot_profile"
}

# A NetworkManager that is not running needs no telling: it reads its files when it starts.
tell_network_manager() {
  if systemctl --quiet is-active NetworkManager; then nmcli "$@" >/dev/null; fi
}

prepare_hotspot() {
  step "Preparing the hotspot, which stays off until it is chosen in the menu"
  run write_hotspot_files
  run chgrp crokiclock "$hotspot_secret"
  run tell_network_manager connection load "$hotspot_profile"
}

# point LINK VENV
point() {
  run ln -sfn "$2" "$home/$1.new"
  run mv -fT "$home/$1.new" "$home/$1"
}

# A venv keeps the unit and the rule that go with it, so this serves for going back too.
switch_to() {
  point current "$1"
  put 644 "$1/crokiclock.service" "$unit"
  put 644 "$1/50-crokiclock.rules" "$rule"
  run ln -sfn "$home/current/bin/crokiclock" "$command"
  run systemctl daemon-reload
  run systemctl --quiet enable crokiclock
}

wait_until_free() {
  [[ $when_free && -e $in_use ]] || return 0
  step "Waiting until nobody is using the box"
  while [[ -e $in_use ]]; do sleep 5; done
}

start_service() {
  run cp "$source"/systemd/{crokiclock.service,50-crokiclock.rules} "$fresh"
  run sync --file-system "$home"
  run wait_until_free
  switched=yes
  switch_to "$fresh"
  run wait_until_free # again, since that took some seconds
  step "Starting the service"
  run systemctl restart crokiclock
  run stays_up
}

# These come last, so that a version that fails its trial can't break the way to a better one.
install_helpers() {
  step "Installing the updater and the Wi-Fi helper"
  local name
  put 644 "$source/systemd/from_card.py" "$updater"
  for name in crokiclock-{card.service,wifi.socket,wifi@.service}; do
    put 644 "$source/systemd/$name" "$units/$name"
  done
  run systemctl --quiet enable crokiclock-card.service crokiclock-wifi.socket
  run systemctl restart crokiclock-wifi.socket
}

# The service reports that it is ready just before its first frame, which could still crash it.
stays_up() {
  local pid
  pid=$(systemctl show --value -p MainPID crokiclock)
  sleep 5
  systemctl --quiet is-active crokiclock && [[ $(systemctl show --value -p MainPID crokiclock) == "$pid" ]]
}

go_back() {
  local status=$?
  set +e
  [[ $switched ]] && journalctl --no-pager -n 15 -u crokiclock >&2
  if [[ $switched && $previous ]]; then
    switch_to "$previous"
    wait_until_free >/dev/null
    systemctl restart crokiclock
  elif [[ $switched ]]; then
    remove_program
  fi
  [[ $fresh ]] && rm -rf "$fresh"
  echo "install.sh: failed, for the reason above.${previous:+ The version that you had is still installed.}" \
    "Put that right, and run this again" >&2
  exit $((status == no_packages ? no_packages : 1))
}

install_or_upgrade() {
  [[ $dry_run ]] || check_system
  previous=$(realpath -qe "$home/working" || realpath -qe "$home/current" || true)
  [[ $dry_run ]] || trap go_back EXIT
  keep_imagers_network
  install_packages
  build_venv
  add_user
  switch_buses_on
  offer_settings
  set_up_wifi
  prepare_hotspot
  start_service
  install_helpers
  run sync
  point working "$fresh"
  trap - EXIT
  run sync
  local venv
  for venv in "$home"/venv-*; do
    [[ $venv == "$fresh" || ! -d $venv ]] || run rm -rf "$venv"
  done
  run sync
  [[ $dry_run ]] && return
  echo "crokiclock is installed and running.${must_restart:+ The panel stays dark until the Pi has been restarted.}"
  echo "Once it is wired, check it with: sudo crokiclock doctor"
}

remove_program() {
  [[ ! -e $unit ]] || run systemctl --quiet disable --now crokiclock
  [[ ! -e $units/crokiclock-wifi.socket ]] || run systemctl --quiet disable --now crokiclock-wifi.socket
  [[ ! -e $hotspot_profile ]] || run tell_network_manager connection delete id crokiclock-hotspot || true
  run rm -rf "$unit" "$units"/crokiclock-wifi{.socket,@.service} "$rule" "$powersave" "${quiet_logs[@]}" \
    "$hotspot_profile" "$hotspot_secret" "$command" "$home"
  run systemctl daemon-reload
}

uninstall() {
  step "Removing the service, the program and its updater"
  [[ ! -e $units/crokiclock-card.service ]] || run systemctl --quiet disable --now crokiclock-card
  run rm -rf "$units/crokiclock-card.service" "$(dirname "$updater")"
  remove_program
  echo "Kept: the matches in /var/lib/crokiclock, the user who owns them, the settings, the Wi-Fi networks," \
    "config.txt and apt's packages."
}

main() {
  local action=install_or_upgrade flag
  for flag in "$@"; do
    case $flag in
      --spi) spi=yes ;;
      --when-free) when_free=yes ;;
      --dry-run) dry_run=yes ;;
      --uninstall) action=uninstall ;;
      -h | --help) usage && return ;;
      *) refuse "unknown option $flag; the options are --spi, --when-free, --dry-run and --uninstall" ;;
    esac
  done
  if [[ $dry_run ]]; then
    echo "A dry run: nothing is changed."
  else
    ((EUID == 0)) || refuse "this needs root; run it with sudo, or add --dry-run"
    exec 9>/run/crokiclock-install.lock
    flock --nonblock 9 || refuse "another install.sh is running; wait for it to finish"
  fi
  umask 022
  "$action"
}

# The tests load the functions without running them.
if [[ ${BASH_SOURCE[0]} == "$0" ]]; then main "$@"; fi
